/* Allocates an image, within the limits of an import. */
#include "import/image.h"

const char *mote_new_image(importer *imp, mote_budget *budget, uint32_t width, uint32_t height, image *made)
{
    if (width == 0 || height == 0) return "the image has no pixels";
    if (width > imp->max_image_side || height > imp->max_image_side)
        mote_import_fail(imp, MOTE_ERROR_LIMIT, 0, "an image is %lu x %lu, and the limit is %zu pixels a side",
                         (unsigned long)width, (unsigned long)height, imp->max_image_side);
    const size_t count = (size_t)width * height;
    if (has_failed(imp) || !mote_import_charge(imp, budget, count)) return "too large";
    *made = (image){.width = (int)width, .height = (int)height};
    imp->only_measures = imp->only_measures || count > imp->pixel_allowance;
    if (imp->only_measures) return NULL;
    imp->pixel_allowance -= count;
    made->rgba = mote_import_alloc(imp, image_size(made));
    return made->rgba ? NULL : "out of memory";
}
