/* Runs Expat over a text, for the formats that are XML. */
#ifndef MOTE_IMPORT_XML_H
#define MOTE_IMPORT_XML_H

#include "import/importer.h"

#include <expat.h>

/* Set `imp` and the handlers. They receive a pointer to this struct, so make it the first member of their
 * state. */
typedef struct xml_parser {
    importer *imp;
    XML_StartElementHandler start;
    XML_EndElementHandler end;
    XML_CharacterDataHandler add_text;
    XML_Parser expat;
    size_t skipped_lines;
} xml_parser;

/* False fails the import. Entities are refused. */
bool mote_parse_xml(xml_parser *xml, const char *text);

/* These two are for the handlers. */
size_t mote_xml_line(const xml_parser *xml);
void mote_xml_stop_if_failed(const xml_parser *xml);

#endif
