#include "import/effekseer_reading.h"

static importer current;

int close_importer(void **state)
{
    mote_arena_free(current.arena);
    current = (importer){0};
    return 0;
}

importer *open_importer(void)
{
    close_importer(NULL);
    current.arena.allocator = mote_choose_allocator(&(mote_allocator){0});
    current.def = mote_default_import_def();
    current.def.path = FILES "effekseer/a.efkproj";
    current.items = current.model_bytes = current.vertices = (mote_budget){0, 1 << 20, "things"};
    return &current;
}

const element *read_project(importer *imp, const char *contents)
{
    char text[1 << 13] = "<EffekseerProject>";
    append_text(text, contents, sizeof text);
    append_text(text, "</EffekseerProject>", sizeof text);
    const element *project = mote_efk_read_project(imp, (bytes){(uint8_t *)text, strlen(text)});
    assert_string_equal(imp->error.message, "");
    return project;
}
