/* The cells of an Excel workbook (ECMA-376): a zip archive of XML parts, each read as a stream. */
#include <archive.h>
#include <archive_entry.h>
#include <libxml/xmlreader.h>
#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/cell.h"
#include "input/cells.h"
#include "input/file.h"

#define MAX_XML_MB 128
#define MAX_CELL_BYTES 4096 /* longer text is cut, and is too long for any column that is used */

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlTextReader, xmlFreeTextReader)

/* A date or a time is a number that only its format tells apart. */
typedef enum {
  SHOWN_AS_NUMBER,
  SHOWN_AS_DATE,
  SHOWN_AS_TIME,
  SHOWN_PADDED /* plus the number of digits: the format 00000 shows the ID 123 as 00123 */
} Shown;

#define MAX_PADDING 30

typedef struct {
  const char *path;
  gboolean from_1904;
  GPtrArray *strings;
  GHashTable *formats; /* Shown by format number */
  GByteArray *styles;  /* Shown by style */
  gsize text_size;     /* of all cells so far: many may repeat one long string */

  xmlTextReader *xml;
  gboolean in_styles, in_text, in_phonetic;
  GString *text;
  GArray *rows;
  int earlier_cells; /* of the other worksheets */
  int line, column, style;
  char type; /* 's' for a shared string, 'n' for a number, and 't' for any other text */
} Workbook;

static char *
attribute (Workbook *book, const char *name)
{
  xmlChar *value = xmlTextReaderGetAttribute (book->xml, BAD_CAST name);
  char *copy = g_strdup (value ? (const char *) value : "");
  xmlFree (value);
  return copy;
}

static int
whole_number (const char *text)
{
  guint64 number = g_ascii_strtoull (text, NULL, 10);
  return (int) MIN (number, 1 << 30);
}

static int
number_attribute (Workbook *book, const char *name)
{
  g_autofree char *value = attribute (book, name);
  return whole_number (value);
}

static void
add_format (Workbook *book)
{
  g_autofree char *code = attribute (book, "formatCode");
  Shown shown = SHOWN_AS_NUMBER;
  for (const char *at = code; *at && shown != SHOWN_AS_DATE; at += *at != '\0') {
    if (*at == '"' || *at == '[') /* literal text, a colour or a locale */
      at = strchrnul (at + 1, *at == '"' ? '"' : ']');
    else if (*at == '\\' && at[1])
      at++;
    else if (strchr ("dDyY:", *at))
      shown = *at == ':' ? SHOWN_AS_TIME : SHOWN_AS_DATE;
  }
  if (strspn (code, "0") == strlen (code))
    shown = SHOWN_PADDED + MIN (strlen (code), MAX_PADDING);
  g_hash_table_insert (book->formats, GINT_TO_POINTER (number_attribute (book, "numFmtId")),
                       GINT_TO_POINTER (shown));
}

static void
add_style (Workbook *book)
{
  int id = number_attribute (book, "numFmtId");
  gpointer custom;
  guint8 shown = SHOWN_AS_NUMBER;
  if (g_hash_table_lookup_extended (book->formats, GINT_TO_POINTER (id), NULL, &custom))
    shown = GPOINTER_TO_INT (custom);
  else if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47))
    shown = SHOWN_AS_TIME;
  else if ((id >= 14 && id <= 36) || (id >= 50 && id <= 58))
    shown = SHOWN_AS_DATE;
  g_byte_array_append (book->styles, &shown, 1);
}

static void
begin_cell (Workbook *book)
{
  g_autofree char *place = attribute (book, "r");
  g_autofree char *type = attribute (book, "t");
  int column = 0;
  for (const char *at = place; g_ascii_isupper (*at) && column <= MAX_SHEET_COLUMNS; at++)
    column = 26 * column + *at - 'A' + 1;
  book->column = column > 0 ? column - 1 : book->column + 1;
  book->style = number_attribute (book, "s");
  book->type = !*type ? 'n' : type[1] ? 't' : *type;
}

/* What the spreadsheet shows. A ratio such as 1:50 comes back from the time that it was taken for. */
static char *
shown_number (const Workbook *book)
{
  double number = g_ascii_strtod (book->text->str, NULL);
  Shown shown = book->style < (int) book->styles->len ? book->styles->data[book->style] : SHOWN_AS_NUMBER;
  if (shown == SHOWN_AS_TIME && number >= 0 && number < 1e5) {
    int minutes = (int) lround (number * 24 * 60);
    return g_strdup_printf ("%d:%02d", minutes / 60, minutes % 60);
  }
  if (shown == SHOWN_AS_DATE && number >= 0 && number < 1e6) {
    GDate date = { 0 };
    if (book->from_1904)
      g_date_set_dmy (&date, 1, G_DATE_JANUARY, 1904);
    else
      g_date_set_dmy (&date, 30, G_DATE_DECEMBER, 1899);
    g_date_add_days (&date, (guint) number);
    return cell_date_text (&date);
  }
  if (shown > SHOWN_PADDED && number == floor (number) && fabs (number) < 1e15)
    return g_strdup_printf ("%0*.0f", (int) shown - SHOWN_PADDED, number);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean whole = !strpbrk (book->text->str, ".eE");
  return g_strdup (whole ? book->text->str : g_ascii_formatd (text, sizeof text, "%.15g", number));
}

static gboolean
end_cell (Workbook *book, GError **error)
{
  if (book->text->len == 0 || !book->rows)
    return TRUE;
  g_autofree char *text = NULL;
  if (book->type == 's' && whole_number (book->text->str) >= (int) book->strings->len)
    return fail_damaged_file (error, book->path);
  if (book->type == 's')
    text = g_strdup (book->strings->pdata[whole_number (book->text->str)]);
  else
    text = book->type == 'n' ? shown_number (book) : g_utf8_make_valid (book->text->str, -1);
  book->text_size += strlen (text);
  if (book->text_size > MAX_SHEET_MB << 20)
    return fail_large_file (error, book->path, MAX_SHEET_MB);
  return cells_add (book->rows, book->line, book->column, text, book->path, error);
}

static void
begin_element (Workbook *book, const char *name)
{
  if (g_str_equal (name, "c")) {
    g_string_truncate (book->text, 0);
    begin_cell (book);
  } else if (g_str_equal (name, "si")) {
    g_string_truncate (book->text, 0);
  } else if (g_str_equal (name, "row")) {
    int line = number_attribute (book, "r");
    book->line = line > 0 ? line : book->line + 1;
    book->column = -1;
  } else if (g_str_equal (name, "numFmt")) {
    add_format (book);
  } else if (g_str_equal (name, "xf") && book->in_styles) {
    add_style (book);
  } else if (g_str_equal (name, "workbookPr")) {
    g_autofree char *from_1904 = attribute (book, "date1904");
    book->from_1904 = cell_is (from_1904, "1 true");
  }
}

static void
track_context (Workbook *book, const char *name, gboolean inside)
{
  if (g_str_equal (name, "v") || g_str_equal (name, "t"))
    book->in_text = inside;
  else if (g_str_equal (name, "rPh"))
    book->in_phonetic = inside;
  else if (g_str_equal (name, "cellXfs"))
    book->in_styles = inside;
}

static gboolean
read_node (Workbook *book, GError **error)
{
  int type = xmlTextReaderNodeType (book->xml);
  const char *name = (const char *) xmlTextReaderConstLocalName (book->xml);
  if (type ==
      XML_READER_TYPE_DOCUMENT_TYPE) /* no workbook has one, and its entities could grow without end */
    return fail_damaged_file (error, book->path);
  if (type == XML_READER_TYPE_ELEMENT) {
    begin_element (book, name);
    track_context (book, name, TRUE);
  }
  if (type == XML_READER_TYPE_END_ELEMENT || xmlTextReaderIsEmptyElement (book->xml) == 1) {
    track_context (book, name, FALSE);
    if (g_str_equal (name, "si")) {
      g_string_replace (book->text, "_x000D_", " ", 0); /* a carriage return */
      g_ptr_array_add (book->strings, g_utf8_make_valid (book->text->str, -1));
    }
    return !g_str_equal (name, "c") || end_cell (book, error);
  }
  if (book->in_text && !book->in_phonetic && xmlTextReaderHasValue (book->xml) == 1)
    g_string_truncate (g_string_append (book->text, (const char *) xmlTextReaderConstValue (book->xml)),
                       MAX_CELL_BYTES);
  return TRUE;
}

/* A workbook need not have every part. */
static gboolean
read_part (Workbook *book, const GByteArray *part, GError **error)
{
  if (!part)
    return TRUE;
  g_autoptr (xmlTextReader) xml =
      xmlReaderForMemory ((const char *) part->data, (int) part->len, NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  book->xml = xml;
  book->line = 0;
  int status;
  while ((status = xmlTextReaderRead (xml)) == 1) {
    if (!read_node (book, error))
      return FALSE;
    if (book->strings->len > MAX_SHEET_CELLS ||
        (book->rows && book->earlier_cells + cells_count (book->rows) > MAX_SHEET_CELLS))
      return fail_large_sheet (error, book->path);
  }
  return status == 0 || fail_damaged_file (error, book->path);
}

static gboolean
is_worksheet (const char *name)
{
  return g_str_has_prefix (name, "xl/worksheets/") && g_str_has_suffix (name, ".xml");
}

/* The XML parts under xl/, by name. */
static gboolean
unzip (const char *path, const char *data, gsize size, GHashTable *parts, GError **error)
{
  g_autoptr (Archive) zip = archive_read_new ();
  archive_read_support_format_zip_seekable (zip);
  int status = archive_read_open_memory (zip, data, size);
  gsize total = 0;
  for (struct archive_entry *entry;
       status >= ARCHIVE_WARN && (status = archive_read_next_header (zip, &entry)) != ARCHIVE_EOF;) {
    const char *name = status == ARCHIVE_OK ? archive_entry_pathname (entry) : NULL;
    if (!name || !g_str_has_prefix (name, "xl/") || !g_str_has_suffix (name, ".xml"))
      continue;
    GByteArray *part = g_byte_array_new ();
    g_hash_table_insert (parts, g_ascii_strdown (name, -1), part);
    guint8 buffer[1 << 14];
    for (gssize got; (got = archive_read_data (zip, buffer, sizeof buffer)) != 0;) {
      if (got < 0)
        return fail_damaged_file (error, path);
      total += got;
      if (total > MAX_XML_MB << 20 || archive_entry_size (entry) > MAX_XML_MB << 20)
        return fail_large_file (error, path, MAX_XML_MB);
      g_byte_array_append (part, buffer, got);
    }
  }
  if (status != ARCHIVE_EOF)
    return fail_damaged_file (error, path);
  return g_hash_table_contains (parts, "xl/workbook.xml") ||
         fail (error, CHORION_ERROR_INPUT,
               _ ("%s is an archive, but no Excel workbook. Save the sheet as xlsx or CSV."), path);
}

GPtrArray *
cells_from_xlsx (const char *path, const char *data, gsize size, GError **error)
{
  g_autoptr (GHashTable) parts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_byte_array_unref);
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) formats = g_hash_table_new (NULL, NULL);
  g_autoptr (GByteArray) styles = g_byte_array_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  Workbook book = { .path = path, .strings = strings, .formats = formats, .styles = styles, .text = text };
  if (!unzip (path, data, size, parts, error) ||
      !read_part (&book, g_hash_table_lookup (parts, "xl/workbook.xml"), error) ||
      !read_part (&book, g_hash_table_lookup (parts, "xl/styles.xml"), error) ||
      !read_part (&book, g_hash_table_lookup (parts, "xl/sharedstrings.xml"), error))
    return NULL;
  g_autoptr (GPtrArray) worksheets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, parts);
  for (gpointer name, part; g_hash_table_iter_next (&iter, &name, &part);) {
    if (!is_worksheet (name))
      continue;
    book.earlier_cells += book.rows ? cells_count (book.rows) : 0;
    book.rows = cells_new ();
    g_ptr_array_add (worksheets, book.rows);
    if (!read_part (&book, part, error))
      return NULL;
  }
  return g_steal_pointer (&worksheets);
}
