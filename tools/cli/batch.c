#include "tools/cli/batch.h"

#include "tools/cli/report.h"
#include "tools/io/src/containers.h"
#include "tools/io/src/number.h"
#include "tools/io/src/source.h"

enum {
    COLUMNS = 6
};

typedef struct table_cell {
    char *text;
    size_t length;
} table_cell;

typedef struct table_row {
    table_cell *cells; /* A growing array. */
    const char *start;
    bool has_semicolons; /* Then a comma is a decimal mark, as in the spreadsheets of most of Europe. */
} table_row;

typedef struct batch_reader {
    pwk_source source;
    pwk_error *error;
    table_row row;
    size_t line;
    bool saw_decimal_comma, saw_decimal_point;
    path_request *requests;
} batch_reader;

#define MALFORMED(reader, ...)                                                                               \
    PWK_FAIL_AT(&(reader)->source, (reader)->row.start, (reader)->error, __VA_ARGS__)

/* ---- Cutting a line into cells ---- */

/* Returns where the next cell begins. */
static char *take_cell(char *at, table_row *row)
{
    const bool quoted = *at == '"' && at[1 + strcspn(at + 1, "\"\n")] == '"';
    table_cell cell = {at + quoted, strcspn(at + quoted, quoted                ? "\""
                                                         : row->has_semicolons ? ";#\n"
                                                                               : ", \t#\n")};
    at = cell.text + cell.length + quoted;
    while (cell.length > 0 && is_blank(cell.text[cell.length - 1])) {
        cell.length--;
    }
    while (cell.length > 0 && is_blank(*cell.text)) {
        cell = (table_cell){cell.text + 1, cell.length - 1};
    }
    arrput(row->cells, cell);
    at += strspn(at, " \t");
    return at + (*at == (row->has_semicolons ? ';' : ','));
}

static void split_row(char *line, table_row *row)
{
    array_clear(row->cells);
    row->start = line;
    row->has_semicolons = line[strcspn(line, ";#\n")] == ';';
    for (char *at = line + strspn(line, " \t"); !is_line_end(*at) && *at != '#'; at += strspn(at, " \t")) {
        at = take_cell(at, row);
    }
    while (arrlen(row->cells) > 0 && arrlast(row->cells).length == 0) { /* Spreadsheets pad their rows. */
        arrsetlen(row->cells, arrlenu(row->cells) - 1);
    }
}

/* ---- Reading the cells ---- */

static bool is_meant_as_number(table_cell cell)
{
    double unused;
    return cell.length > 0 &&
           (scan_number(cell.text, &unused) || pwk_spells_non_finite(cell.text, cell.length));
}

/* A title or a header. A row of numbers with one mistyped must not pass for one. */
static bool is_heading(const table_row *row)
{
    size_t numbers = 0;
    for (size_t index = 0; index < arrlenu(row->cells); index++) {
        numbers += is_meant_as_number(row->cells[index]);
    }
    return !is_meant_as_number(row->cells[0]) && numbers < COLUMNS / 2;
}

/* Where both marks appear, one of them must be grouping thousands, and there is no telling which. */
static pwk_status unify_decimal_mark(batch_reader *reader, table_cell cell)
{
    char *comma = memchr(cell.text, ',', cell.length);
    reader->saw_decimal_comma |= comma != NULL;
    reader->saw_decimal_point |= memchr(cell.text, '.', cell.length) != NULL;
    if (reader->saw_decimal_comma && reader->saw_decimal_point) {
        return MALFORMED(reader,
                         "the file mixes decimal commas and points, as in \"%s\"; use one of them, and no "
                         "thousands separators",
                         pwk_excerpt_of(cell.text, cell.length).text);
    }
    if (comma) {
        *comma = '.';
    }
    return PWK_OK;
}

static pwk_status read_cell(batch_reader *reader, int column, double *value)
{
    const table_cell cell = reader->row.cells[column];
    const pwk_excerpt as_given = pwk_excerpt_of(cell.text, cell.length);
    if (cell.length == 0) {
        return MALFORMED(reader, "column %d is empty", column + 1);
    }
    if (reader->row.has_semicolons) {
        PWK_TRY(unify_decimal_mark(reader, cell));
    }
    if (scan_number(cell.text, value) != cell.text + cell.length || !is_coordinate(*value)) {
        return MALFORMED(reader, "\"%s\" %s", as_given.text, pwk_number_fault(cell.text, cell.length));
    }
    return PWK_OK;
}

static pwk_status read_row(batch_reader *reader)
{
    const size_t count = arrlenu(reader->row.cells);
    if (count == 0) {
        return PWK_OK;
    }
    if (!reader->requests && is_heading(&reader->row)) {
        print_note("%s:%zu: skipped as a heading; columns are read as the start's x, y, z, then the goal's",
                   reader->source.name, reader->line);
        return PWK_OK;
    }
    if (count != COLUMNS) {
        const bool has_commas =
            !reader->row.has_semicolons && reader->row.start[strcspn(reader->row.start, ",\n")] == ',';
        return MALFORMED(
            reader, "a path needs 6 numbers, the start's x, y, z and the goal's, and this line has %zu%s",
            count,
            count > COLUMNS && has_commas ? "; decimal commas need semicolons between the numbers" : "");
    }
    double values[COLUMNS];
    for (int column = 0; column < COLUMNS; column++) {
        PWK_TRY(read_cell(reader, column, &values[column]));
    }
    const path_request request = {
        {values[0], values[1], values[2]}, {values[3], values[4], values[5]}, reader->line};
    arrput(reader->requests, request);
    return PWK_OK;
}

static pwk_status read_rows(batch_reader *reader)
{
    for (char *line = reader->source.data; *line; line += *line == '\n') {
        reader->line++;
        split_row(line, &reader->row);
        PWK_TRY(read_row(reader));
        line += strcspn(line, "\n");
    }
    if (!reader->requests) {
        return PWK_FAIL(reader->error, PWK_ERROR_FORMAT, "%.300s: no line holds the six numbers of a path",
                        reader->source.name);
    }
    return PWK_OK;
}

pwk_status read_batch(const char *path, path_request **requests, pwk_error *error)
{
    batch_reader reader = {.error = error};
    PWK_TRY(pwk_source_read(path, &reader.source, error));
    const pwk_status status = read_rows(&reader);
    *requests = reader.requests;
    arrfree(reader.row.cells);
    pwk_source_free(&reader.source);
    return status;
}
