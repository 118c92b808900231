/* The mote command. It is written on Mote's public API alone, as a game would be. */
#include "command_line.h"

#include <errno.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    status result = run_command_line(argc > 0 ? argc - 1 : 0, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)result;
    report("cannot write to standard output: %s", strerror(errno));
    return STATUS_BAD_INPUT;
}
