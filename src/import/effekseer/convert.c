/* Converts an Effekseer project. */
#include "import/effekseer/element.h"
#include "import/formats.h"

void mote_efk_convert(importer *imp, bytes file)
{
    mote_efk_read_project(imp, file);
}
