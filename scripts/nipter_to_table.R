#!/usr/bin/env Rscript
# Turns NIPTeR's samples and control groups, saved with saveRDS(), into Chorion's count tables,
# FOLDER/NAME.tsv.gz. NIPTeR itself is not needed.

bin_size <- 50000L
chromosomes <- c(1:22, "X", "Y")
# NIPTeR pads every chromosome to one width and does not record the build. These are the true numbers of bins.
builds <- list(
  GRCh37 = c(4986, 4864, 3961, 3824, 3619, 3423, 3183, 2928, 2825, 2711, 2701, 2678,
             2304, 2147, 2051, 1808, 1624, 1562, 1183, 1261, 963, 1027, 3106, 1188),
  GRCh38 = c(4980, 4844, 3966, 3805, 3631, 3417, 3187, 2903, 2768, 2676, 2702, 2666,
             2288, 2141, 2040, 1807, 1666, 1608, 1173, 1289, 935, 1017, 3121, 1145)
)

refuse <- function(...) stop(..., call. = FALSE)

# The one build in which no read lies past the end of an autosome.
bins_per_chromosome <- function(total, name) {
  last_used <- apply(total[1:22, ] > 0, 1, function(used) max(0, which(used)))
  fitting <- Filter(function(bins) all(last_used <= bins[1:22]), builds)
  if (length(fitting) != 1) refuse(name, ": its reads fit neither GRCh37 nor GRCh38 alone. Count its BAM file instead.")
  fitting[[1]]
}

write_sample <- function(sample, name, folder) {
  if (!all(sample$correction_status_autosomal_chromosomes == "Uncorrected")) {
    refuse(name, " is already corrected. Give the sample as bin_bam_sample() made it.")
  }
  strands <- Map(rbind, sample$autosomal_chromosome_reads, sample$sex_chromosome_reads)
  bins <- bins_per_chromosome(Reduce(`+`, strands), name)
  index <- cbind(rep(seq_along(bins), bins), sequence(bins))
  table <- data.frame(chrom = chromosomes[index[, 1]], start = (index[, 2] - 1L) * bin_size, end = index[, 2] * bin_size)
  table[if (length(strands) == 2) c("forward", "reverse") else "count"] <-
    lapply(strands, function(reads) cbind(reads, matrix(0, 24, max(bins)))[index])
  path <- file.path(folder, paste0(gsub("^[.]|[/\\\\]", "_", name), ".tsv.gz"))
  if (file.exists(path)) refuse(path, " exists already. Remove it, or choose another folder.")
  write.table(table, gzfile(path), sep = "\t", quote = FALSE, row.names = FALSE)
}

arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) < 2) refuse("usage: nipter_to_table.R FOLDER FILE.rds...")
Sys.umask("077")
dir.create(arguments[1], showWarnings = FALSE, recursive = TRUE)
for (path in arguments[-1]) {
  saved <- readRDS(path)
  if (inherits(saved, "NIPTSample")) {
    write_sample(saved, tools::file_path_sans_ext(basename(path)), arguments[1])
  } else if (inherits(saved, "NIPTControlGroup")) {
    # A group's first item is its samples, and a sample's fifth its name.
    for (sample in saved[[1]]) write_sample(sample, sample[[5]], arguments[1])
  } else {
    refuse(path, " is neither a NIPTeR sample nor a control group.")
  }
}
