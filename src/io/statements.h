/* A definition as the C statements that fill it, by the format's table. */
#ifndef MOTE_IO_STATEMENTS_H
#define MOTE_IO_STATEMENTS_H

#include "io/describe.h"
#include "io/load.h"

/* The statements use these variables:
 *
 *     mote_effect_def def;     with its defaults
 *     struct { ... } *lists;   with the members that mote_declare_lists writes
 *     void *const *parts;      what was made of each earlier part
 *
 * and the macro SET_FLOATS(member, ...). */
void mote_write_statements(mote_output *output, const mote_part *parts, size_t index);
void mote_declare_lists(mote_output *output, const mote_effect_file *file);

void mote_output_format(mote_output *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* A string literal in plain ASCII, whatever `text` holds. */
void mote_output_literal(mote_output *output, const char *text);

#endif
