# shellcheck shell=bash
# Completes chorion-cli's commands and options from its own --help.

_chorion_cli() {
  local cur prev words cword
  _init_completion || return

  local program=${words[0]} first=2 choices=
  [[ ${words[1]} == user ]] && first=3

  if ((cword == 1)); then
    choices=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
  elif ((cword < first)); then
    choices=$("$program" user --help | awk '/^  user/ { print $2 }')
  elif [[ $cur == -* ]]; then
    choices=$("$program" "${words[@]:1:first-1}" --help | grep -oE -- '--[a-z-]+')
  else
    case ${words[1]}$prev in
      user--role) choices='geneticist counsellor manager' ;;
      import--role) choices='case control training male ntc run_control' ;;
      export--format) choices='json csv lis multiqc audit bedgraph bed seg' ;;
      decide--call) choices='low_risk grey_zone high_risk no_call' ;;
      decide--next) choices='resequence redraw refer' ;;
      *)
        _filedir
        return
        ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _chorion_cli chorion-cli
