#include "commands.h"
#include "foreign.h"
#include "swarms.h"

status run_check(const request *asked)
{
    const bool every_emitter = asked->given & OPTION_GPU_VERDICTS;
    bool all_good = true;
    for (int each = 0; each < asked->file_count; each++) {
        mote_error error;
        mote_effect *effect = load_any(asked, asked->files[each], mote_default_load_def(), &error);
        if (effect)
            report("%s: ok", asked->files[each]);
        else
            all_good = REPORT_FALSE("%s", error.message);
        if (effect && (every_emitter || asked->swarm_from))
            print_swarms(stderr, effect, asked->swarm_from, every_emitter ? 0 : asked->swarm_from);
        mote_effect_release(effect);
    }
    return status_of(all_good);
}
