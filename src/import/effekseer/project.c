/* Tells Effekseer's kinds of file apart, and reads a project from either of the two that hold one. */
#include "import/effekseer/gpu_particles.h"
#include "import/effekseer/migrations.h"
#include "import/effekseer/tree_edit.h"
#include "import/effekseer/readers.h"
#include "import/formats.h"

static bool starts_with(bytes file, const char *magic)
{
    return has_magic((mote_bytes){file.data, file.size, false}, 0, magic, strlen(magic));
}

bool mote_efk_recognize(bytes file)
{
    return starts_with(file, "EFKE") || starts_with(file, "SKFE") || starts_with(file, "PK\3\4") ||
           (first_character(file) == '<' && strstr((const char *)file.data, "<EffekseerProject"));
}

static element *read_tree(importer *imp, bytes file)
{
    if (starts_with(file, "EFKE")) return mote_efk_read_container(imp, file);
    if (starts_with(file, "SKFE"))
        mote_import_fail(imp, MOTE_ERROR_UNSUPPORTED, 0,
                         "it is an .efk, which Effekseer exports for its runtime; import the .efkefc or the "
                         ".efkproj that it was exported from");
    else if (starts_with(file, "PK\3\4"))
        mote_import_fail(imp, MOTE_ERROR_UNSUPPORTED, 0,
                         "it is a ZIP archive; unpack it first, with Effekseer's \"Import from package\" if it "
                         "is an .efkpkg");
    else if (file.size > 0 && first_character(file) != '<' && mote_has_extension(imp->def.path, ".efkefc"))
        mote_import_fail(imp, MOTE_ERROR_SYNTAX, 0, "it does not start with \"EFKE\", as an .efkefc does");
    return has_failed(imp) ? NULL : mote_efk_read_xml(imp, file);
}

const element *mote_efk_read_project(importer *imp, bytes file)
{
    element *project = read_tree(imp, file);
    if (project && !mote_efk_find(project, "Root"))
        mote_import_fail(imp, MOTE_ERROR_INVALID, 0, "the project has no <Root>");
    if (project && !has_failed(imp)) mote_efk_migrate(imp, project);
    if (project && !has_failed(imp)) mote_efk_add_gpu_nodes(imp, find_to_edit(project, "Root"));
    return has_failed(imp) ? NULL : project;
}
