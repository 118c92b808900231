/* Reads an .efkproj, which is XML with no attributes. */
#include "import/effekseer/readers.h"
#include "import/xml.h"

enum { MAX_VALUE_BYTES = 65535 }; /* as in an .efkefc */

typedef struct xml_reader {
    xml_parser xml; /* first, since the handlers receive a pointer to it */
    tree_builder tree;
    size_t length;
    char text[MAX_VALUE_BYTES + 1]; /* since the latest tag, without its leading white space */
} xml_reader;

static void start_element(void *context, const char *name, const char **attributes)
{
    xml_reader *reader = context;
    (void)attributes;
    reader->length = 0;
    mote_efk_open_element(&reader->tree, mote_import_strndup(reader->xml.imp, name, strlen(name)),
                          mote_xml_line(&reader->xml));
    mote_xml_stop_if_failed(&reader->xml);
}

static void add_text(void *context, const char *text, int length)
{
    xml_reader *reader = context;
    for (; reader->length == 0 && length > 0 && (unsigned char)*text <= ' '; length--) text++;
    if ((size_t)length > MAX_VALUE_BYTES - reader->length) {
        mote_import_fail(reader->xml.imp, MOTE_ERROR_LIMIT, mote_xml_line(&reader->xml),
                         "past the limit of %d bytes in a value", MAX_VALUE_BYTES);
        mote_xml_stop_if_failed(&reader->xml);
        return;
    }
    memcpy(reader->text + reader->length, text, (size_t)length);
    reader->length += (size_t)length;
}

static void end_element(void *context, const char *name)
{
    xml_reader *reader = context;
    (void)name;
    if (has_failed(reader->xml.imp)) return; /* Expat ends an empty element even once it is stopped */
    element *closed = reader->tree.levels[reader->tree.depth].opened;
    if (reader->length > 0 && !closed->first_child)
        closed->text = mote_trim(mote_import_strndup(reader->xml.imp, reader->text, reader->length));
    reader->length = 0;
    mote_efk_close_element(&reader->tree);
}

element *mote_efk_read_xml(importer *imp, bytes file)
{
    const char *text = mote_import_text(imp, file);
    xml_reader *reader = text ? mote_import_alloc(imp, sizeof *reader) : NULL;
    if (!reader) return NULL;
    reader->xml = (xml_parser){.imp = imp, .start = start_element, .end = end_element, .add_text = add_text};
    reader->tree.imp = imp;
    return mote_parse_xml(&reader->xml, text) ? reader->tree.levels[0].last_child : NULL;
}
