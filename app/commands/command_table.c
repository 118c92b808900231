/* Every command, with its options and its help. */
#include "commands/commands.h"

enum {
    IMPORTING = OPTION_NAME | OPTION_SCALE,
    PLAYING = OPTION_SEED | OPTION_SET | IMPORTING,
    DRAWING = PLAYING | OPTION_SWARM_FROM
};

const command commands[] = {
    {"view", run_view, ONE_FILE, OPTION_SIZE | DRAWING, 0,
     "play an effect in a window, and reload it as you edit",
     "Plays an effect in a window, with the controls listed on screen. The effect reloads when its file, a\n"
     "child, a texture or a mesh changes. After a bad edit, the error is shown and the last good version "
     "keeps\n"
     "playing."},
    {"list", run_list, NO_FILE, 0, 0, "list the built-in gallery effects",
     "Lists the built-in gallery effects. Every command accepts one of these names in place of a file."},
    {"render", run_render, ONE_FILE,
     OPTION_OUTPUT_RENDER | OPTION_SIZE | OPTION_TIME | OPTION_DURATION | OPTION_FPS | OPTION_QUALITY |
         OPTION_TRANSPARENT | OPTION_OVERDRAW | OPTION_BACKEND | DRAWING,
     OPTION_OUTPUT_RENDER, "render an effect to an image or an animation, with no display",
     "Renders a still as a PNG, or an animation as a WebP, a GIF or numbered PNGs. No display is needed.\n"
     "The camera and background come from the file's \"preview\". If that has no camera, the image is framed\n"
     "to fit the effect. An animation covers the whole of a finite effect, or 3 seconds of an endless one."},
    {"bake", run_bake, ONE_FILE,
     OPTION_OUTPUT_BAKE | OPTION_SHEET_SIZE | OPTION_TIME | OPTION_DURATION | OPTION_FRAMES | DRAWING |
         OPTION_VIEWS | OPTION_CROSS | OPTION_OCCLUSION | OPTION_FORCE,
     0, "turn an effect into a flipbook, or a model into an impostor",
     "Given an effect, renders it from its preview camera into a flipbook: a PNG sprite sheet, and an effect\n"
     "file that plays it. The flipbook covers the whole of a finite effect, or a 2-second loop of an\n"
     "endless one.\n"
     "\n"
     "Given a model (.glb, .gltf or .obj), makes an impostor: one quad that looks like the model from every\n"
     "side and from above. This writes sprite sheets of colours and normals, and an effect file.\n"
     "\n"
     "Baking again keeps your edits to the effect file."},
    {"embed", run_embed, ONE_FILE, OPTION_OUTPUT_C | OPTION_FUNCTION, 0,
     "write an effect and its textures as C source",
     "Writes an effect, with its children, textures and meshes, as a C file with one function that creates\n"
     "it. A game that compiles this file needs only Mote's core library, and no asset files."},
    {"dump", run_dump, ONE_FILE, OPTION_TIME | OPTION_FPS | PLAYING, 0, "print the live particles as CSV",
     "Prints the live particles as CSV, with sizes and colours as they are drawn:\n"
     "emitter,id,age,lifetime,x,y,z,vx,vy,vz,size,r,g,b,a,drawn_as,qx,qy,qz,qw,width,height,depth,rotation"},
    {"check", run_check, MANY_FILES, IMPORTING | OPTION_GPU_REPORT | OPTION_SWARM_FROM, 0,
     "validate effect files",
     "Loads each file with its children, textures and meshes. An error names the file, the place in it and\n"
     "the cause. For each large emitter, it also reports whether the emitter runs on the GPU, or why not."},
    {"import", run_import, ONE_FILE, OPTION_OUTPUT_IMPORT | IMPORTING | OPTION_FORCE, OPTION_OUTPUT_IMPORT,
     "convert a model, or an effect from Effekseer, Ogre, Cocos2d, Starling or libGDX",
     "Converts an Effekseer .efkefc or .efkproj, an Ogre .particle, a Cocos2d or Particle Designer .plist, a\n"
     "Starling .pex or a libGDX .p, and writes its textures and meshes beside the output. A warning names\n"
     "each feature that Mote cannot reproduce.\n"
     "The commands view, render, dump and check also open these files directly.\n"
     "\n"
     "Given a model (.glb, .gltf or .obj), writes an effect with one particle that is drawn as the model, and\n"
     "its mesh and base-colour texture beside it."},
    {"bench", run_bench, ONE_FILE, OPTION_GPU_TIMING | OPTION_BACKEND | OPTION_SIZE | DRAWING, 0,
     "measure the time that an effect takes each frame",
     "Times the update and the draw list on one thread: the mean of 120 frames under an orbiting camera,\n"
     "after 200 frames of warm-up. The first line gives nanoseconds per live particle. Every particle is\n"
     "simulated on the CPU unless --gpu or --swarm-from is given."},
    {"schema", run_schema, NO_FILE, 0, 0, "print the JSON Schema of the effect file",
     "Prints the JSON Schema of the effect file, for a text editor to complete and check keys with."},
    {"demo", run_demo, NO_FILE, OPTION_OUTPUT_PNG | OPTION_SIZE, 0, "walk through the showcase, a winter night",
     "Opens the showcase, with the controls listed on screen. With -o, writes a screenshot instead. With no\n"
     "display, writes a screenshot to showcase.png."},
    {0},
};
