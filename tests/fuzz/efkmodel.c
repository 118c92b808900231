/* An .efkmodel, which a project draws and also spawns from. */
#include "import.h"

typedef struct input {
    const uint8_t *data;
    size_t size;
} input;

static const void *open_input(const char *path, size_t *size, void *context)
{
    (void)path;
    *size = ((const input *)context)->size;
    return ((const input *)context)->data;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char project[] =
        "<EffekseerProject><Root><Children><Node>"
        "<CommonValues><Life><Min>3</Min><Max>3</Max></Life></CommonValues>"
        "<GenerationLocationValues><Type>2</Type><Model><Type>3</Type><Model>a.efkmodel</Model></Model>"
        "</GenerationLocationValues>"
        "<DrawingValues><Type>5</Type><Model><Model>a.efkmodel</Model></Model></DrawingValues>"
        "</Node></Children></Root></EffekseerProject>";
    mote_import_def def = mote_default_import_def();
    def.data = project;
    def.size = sizeof project - 1;
    def.files = (mote_files){open_input, NULL, &(input){data, size}};
    return fuzz_import_with(&def);
}
