/* The text of a table. Nearly every row is a known chromosome and plain numbers, which take a short path; any
 * other spelling takes a general one. */
#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/cell.h"
#include "input/file.h"
#include "input/table.h"

#define MAX_COLUMNS 64
#define MAX_HEAD (64 << 10) /* bytes before the first row */
#define MAX_ROWS 4000000
#define MAX_COUNT 1e12
#define MAX_UNDERSHOOT 20 /* an additive GC correction can leave a count just below 0 */
#define NO_NUMBER INFINITY

enum {
  COLUMN_START = N_VALUE_COLUMNS,
  COLUMN_END,
  COLUMN_CHROM,
  COLUMN_IGNORED
};

static const char *const headings[COLUMN_IGNORED] = {
  "forward", "reverse",          "count counts reads", "short",
  "gc",      "start chromstart", "end chromend stop",  "chrom chr chromosome seqnames",
};

typedef struct {
  const char *path, *at, *end;
  int line;
  char separator;
  int n_columns, columns[MAX_COLUMNS];
  gboolean has[COLUMN_IGNORED + 1];
  /* The previous row's chromosome, as it was written. */
  const char *name;
  gsize name_length;
  int chrom;
} Parser;

static inline gboolean
ends_line (char c)
{
  return c == '\n' || c == '\r' || c == '\0';
}

static inline void
next_line (Parser *p)
{
  while (p->at < p->end && *p->at != '\n' && *p->at != '\r')
    p->at++;
  if (p->at < p->end)
    p->at += p->at[0] == '\r' && p->at[1] == '\n' ? 2 : 1;
  p->line++;
}

static void
keep_note (const char *line, GHashTable *notes)
{
  g_auto (GStrv) parts = g_strsplit (line + 1, "=", 2);
  if (notes && parts[0] && parts[1])
    g_hash_table_insert (notes, g_strdup (g_strstrip (parts[0])),
                         g_strdup (g_strstrip (g_strdelimit (parts[1], "\t,;\"", ' '))));
}

static gboolean
is_header (Parser *p, const char *line)
{
  const char *separator = strpbrk (line, "\t,;");
  p->separator = separator ? *separator : ' ';
  g_auto (GStrv) cells = g_strsplit (line, (char[]){ p->separator, '\0' }, MAX_COLUMNS);
  memset (p->has, 0, sizeof p->has);
  p->n_columns = 0;
  for (char **cell = cells; *cell; cell++) {
    int column = 0;
    while (column < COLUMN_IGNORED && (p->has[column] || !cell_is (*cell, headings[column])))
      column++;
    p->has[column] = TRUE;
    if (**cell || p->separator != ' ')
      p->columns[p->n_columns++] = column;
  }
  return p->has[COLUMN_CHROM] && p->has[COLUMN_START] && p->has[COLUMN_END];
}

static gboolean
find_header (Parser *p, GHashTable *notes)
{
  for (const char *start = p->at; p->at < p->end && p->at - start < MAX_HEAD;) {
    g_autofree char *line = g_strndup (p->at, MIN (strcspn (p->at, "\r\n"), MAX_HEAD));
    next_line (p);
    const char *note = strchr (line, '#');
    if (note && strchr (note, '='))
      keep_note (note, notes);
    else if (is_header (p, line))
      return TRUE;
  }
  return FALSE;
}

gboolean
file_is_count_table (const char *path)
{
  g_autoptr (BGZF) stream = file_stream (path, NULL);
  g_autofree char *head = g_malloc0 (MAX_HEAD + 1);
  gssize size = stream ? bgzf_read (stream, head, MAX_HEAD) : 0;
  Parser parser = { .at = head, .end = head + MAX (size, 0) };
  return find_header (&parser, NULL) && (parser.has[COLUMN_COUNT] || parser.has[COLUMN_FORWARD]);
}

/* The next cell without its quotes and padding, cut to fit `text`. */
static void
take_cell (Parser *p, char *text, gsize size)
{
  gsize length = 0;
  while (*p->at == ' ')
    p->at++;
  for (gboolean quoted = FALSE; !ends_line (*p->at) && (quoted || *p->at != p->separator); p->at++) {
    if (*p->at == '"')
      quoted = !quoted;
    else if (length < size - 1)
      text[length++] = g_ascii_isprint (*p->at) ? *p->at : '?';
  }
  text[length] = '\0';
  g_strstrip (text);
}

static inline int
take_chrom (Parser *p)
{
  gsize same = 0;
  while (same < p->name_length && p->at[same] == p->name[same])
    same++;
  if (p->name && same == p->name_length && p->at[same] == p->separator) {
    p->at += same;
    return p->chrom;
  }
  char text[32];
  p->name = p->at;
  take_cell (p, text, sizeof text);
  p->name_length = p->at - p->name;
  /* Some programs number X and Y. */
  p->chrom = g_str_equal (text, "23") ? CHROM_X : g_str_equal (text, "24") ? CHROM_Y : chrom_parse (text);
  return p->chrom;
}

/* Digits, perhaps with a point, up to the end of the cell. Moves on only if that is what it finds. */
static inline gboolean
take_plain_number (Parser *p, double *number)
{
  const char *at = p->at;
  guint64 digits = 0;
  double scale = 1;
  for (; (guint8) (*at - '0') < 10; at++)
    digits = 10 * digits + (*at - '0');
  if (at == p->at)
    return FALSE;
  if (*at == '.')
    for (at++; (guint8) (*at - '0') < 10; at++) {
      digits = 10 * digits + (*at - '0');
      scale *= 10;
    }
  if (at - p->at > 15 || (*at != p->separator && !ends_line (*at)))
    return FALSE;
  *number = scale == 1 ? (double) (gint64) digits : (double) (gint64) digits / scale;
  p->at = at;
  return TRUE;
}

/* NAN for a missing value, and NO_NUMBER for what is no number or could be read in two ways. */
static double
take_any_number (Parser *p, int column)
{
  char text[64], *end;
  take_cell (p, text, sizeof text);
  if (cell_is_missing (text))
    return NAN;
  const char *comma = strchr (text, ',');
  if (comma && strlen (comma) == 4 && *text != '0' && column != COLUMN_GC)
    return NO_NUMBER;
  double number = g_ascii_strtod (g_strdelimit (text, ",", '.'), &end);
  return *end || isnan (number) ? NO_NUMBER : number;
}

static gboolean
refuse_cell (Parser *p, const char *cell, int column, GError **error)
{
  char text[40];
  p->at = cell;
  take_cell (p, text, sizeof text);
  const char *format =
      _ ("%s, line %d: “%s” is not a count. Write a number from 0 up, with no thousands separator.");
  if (column == COLUMN_GC)
    format = _ ("%s, line %d: “%s” is not a GC share. Write a number from 0 to 1, or NA.");
  else if (column >= COLUMN_START)
    format = _ ("%s, line %d: “%s” is not a position. Write a whole number, with no thousands separator.");
  return fail (error, CHORION_ERROR_INPUT, format, p->path, p->line, text);
}

static inline gboolean
store (TableRow *row, int column, double number)
{
  if (column == COLUMN_COUNT && number < 0 && number >= -MAX_UNDERSHOOT)
    number = 0;
  if (column < N_VALUE_COLUMNS) {
    row->values[column] = (float) number;
    return column == COLUMN_GC ? isnan (number) || (number >= 0 && number <= 1)
                               : number >= 0 && number <= MAX_COUNT;
  }
  if (!(number >= 0 && number <= 1e9))
    return FALSE;
  *(column == COLUMN_START ? &row->start : &row->end) = (int) number;
  return (int) number == number;
}

/* Leaves the row's chromosome at −1 for another contig. */
static inline gboolean
take_row (Parser *p, TableRow *row, GError **error)
{
  for (int i = 0; i < p->n_columns; i++) {
    int column = p->columns[i];
    if (i > 0 && *p->at == p->separator)
      p->at++;
    else if (i > 0 && column != COLUMN_IGNORED)
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("%s, line %d: the row has fewer cells than the header. Check that the file is whole."),
                   p->path, p->line);
    const char *cell = p->at;
    double number;
    if (column == COLUMN_CHROM)
      row->chrom = take_chrom (p);
    else if (column == COLUMN_IGNORED)
      take_cell (p, (char[1]){ 0 }, 1);
    else if (!store (row, column, take_plain_number (p, &number) ? number : take_any_number (p, column)))
      return refuse_cell (p, cell, column, error);
  }
  while (*p->at == p->separator || *p->at == ' ')
    p->at++;
  if (!ends_line (*p->at))
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s, line %d: the row has more cells than the header. Give every column a heading."),
                 p->path, p->line);
  return TRUE;
}

static inline gboolean
has_row (const Parser *p)
{
  return g_ascii_isalnum (*p->at) || (*p->at != '#' && !ends_line (p->at[strspn (p->at, " \t,;\"")]));
}

gboolean
table_parse (const char *path, const char *text, gsize size, TableRows *rows, GHashTable *notes,
             GError **error)
{
  Parser p = { .path = path, .at = text, .end = text + size, .line = 1 };
  if (!find_header (&p, notes))
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s is not in a known format. Give BAM, CRAM or SAM for reads, FASTA for a genome, or a "
                    "UTF-8 table with the columns chrom, start and end."),
                 path);
  memcpy (rows->has, p.has, sizeof rows->has);
  for (int capacity = 0; p.at < p.end; next_line (&p)) {
    if (!has_row (&p))
      continue;
    if (rows->n == MAX_ROWS)
      return fail (error, CHORION_ERROR_LIMIT, _ ("%s has more than the limit of %d rows. Use larger bins."),
                   path, MAX_ROWS);
    if (rows->n == capacity) {
      capacity = MIN (capacity + (int) (size / 20) + 1, MAX_ROWS);
      rows->rows = g_renew (TableRow, rows->rows, capacity);
    }
    TableRow *row = &rows->rows[rows->n];
    *row = (TableRow){ .line = p.line };
    if (!take_row (&p, row, error))
      return FALSE;
    rows->n += row->chrom >= 0;
  }
  return TRUE;
}
