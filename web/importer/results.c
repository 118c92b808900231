/* The results that go back to the page. */
#include "importer.h"

/* clang-format off */
EM_JS(void, on_output, (const char *name, const void *data, size_t size), { Module['onOutput'](UTF8ToString(name), HEAPU8.slice(data, data + size)); })
EM_JS(void, on_error, (const char *message, bool unsupported), { Module['onError'](UTF8ToString(message), !!unsupported); })
/* clang-format on */

void hand_back_file(const char *name, const void *data, size_t size)
{
    on_output(name, data, size);
}

void hand_back_error(const mote_error *error)
{
    on_error(error->message, error->code == MOTE_ERROR_UNSUPPORTED || error->code == MOTE_ERROR_LIMIT);
}
