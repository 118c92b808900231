#include "import/xml.h"

size_t mote_xml_line(const xml_parser *xml)
{
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209 /* which deprecates the other */
    return xml->skipped_lines + (size_t)XML_GetCurrentLineNumber64(xml->expat);
#else
    return xml->skipped_lines + XML_GetCurrentLineNumber(xml->expat);
#endif
}

void mote_xml_stop_if_failed(const xml_parser *xml)
{
    if (has_failed(xml->imp)) XML_StopParser(xml->expat, false);
}

static void start_doctype(void *context, const char *name, const char *system, const char *public,
                          int has_subset)
{
    const xml_parser *xml = context;
    (void)name, (void)system, (void)public;
    if (!has_subset) return;
    mote_import_fail(xml->imp, MOTE_ERROR_UNSUPPORTED, mote_xml_line(xml),
                     "the DOCTYPE has declarations of its own, such as entities, which no particle file needs");
    mote_xml_stop_if_failed(xml);
}

/* Expat holds all of an element's attributes at once, in many times their size. */
static size_t count_attributes(const char *text)
{
    size_t count = 0;
    for (; *text; text++) count += *text == '=';
    return count;
}

static void report_error(const xml_parser *xml, bool utf8)
{
    const enum XML_Error code = XML_GetErrorCode(xml->expat);
    const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    if (code == XML_ERROR_NO_MEMORY) mote_import_fail(xml->imp, MOTE_ERROR_MEMORY, 0, "out of memory");
    if (!utf8)
        mote_import_fail(xml->imp, MOTE_ERROR_SYNTAX, mote_xml_line(xml),
                         "the text is not UTF-8; save the file as UTF-8");
    mote_import_fail(xml->imp, MOTE_ERROR_SYNTAX, mote_xml_line(xml), "not valid XML: %s",
                     cut ? "the file ends too soon" : XML_ErrorString(code));
}

bool mote_parse_xml(xml_parser *xml, const char *text)
{
    importer *imp = xml->imp;
    if (!mote_import_charge(imp, &imp->items, count_attributes(text))) return false;
    for (; *text && strchr(WHITE_SPACE, *text); text++) xml->skipped_lines += *text == '\n';

    /* Some editors declare UTF-16 and write UTF-8. */
    const bool utf8 = mote_is_utf8(text);
    xml->expat = XML_ParserCreate(utf8 ? "UTF-8" : NULL);
    if (!xml->expat) return IMPORT_FAIL(imp, MOTE_ERROR_MEMORY, 0, "out of memory");
    XML_SetUserData(xml->expat, xml);
    XML_SetElementHandler(xml->expat, xml->start, xml->end);
    XML_SetCharacterDataHandler(xml->expat, xml->add_text);
    XML_SetStartDoctypeDeclHandler(xml->expat, start_doctype);
    if (XML_Parse(xml->expat, text, (int)strlen(text), true) != XML_STATUS_OK) report_error(xml, utf8);
    XML_ParserFree(xml->expat);
    return !has_failed(imp);
}
