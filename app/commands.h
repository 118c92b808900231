/* The commands, each in the file of its name. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "command_line.h"

status run_view(const request *asked);
status run_render(const request *asked);
status run_list(const request *asked);
status run_bake(const request *asked);
status run_embed(const request *asked);
status run_dump(const request *asked);
status run_check(const request *asked);
status run_import(const request *asked);
status run_bench(const request *asked);
status run_schema(const request *asked);
status run_demo(const request *asked);

#endif
