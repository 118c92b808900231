/* Plays a system of a .particle file in Ogre at 60 frames a second, and prints its particles after every half
 * second: their count, and then a line for each. Ogre needs a window for this, so run it under xvfb-run.
 *
 *   ogre_peer FILE SECONDS NAME...
 */
#include "../support/with_ogre.h"

#include <OgreScriptCompiler.h>
#include <cstdio>
#include <fstream>

namespace
{

void play(Ogre::SceneManager *scene, const char *name, double seconds)
{
    Ogre::ParticleSystem *system = scene->createParticleSystem(name, name);
    scene->getRootSceneNode()->attachObject(system);
    for (int frame = 1; frame <= seconds * 60; frame++) {
        system->_update(1.0f / 60);
        if (frame % 30) continue;
        std::printf("%zu\n", system->getNumParticles());
        for (const Ogre::Particle *each : system->_getActiveParticles()) {
            const Ogre::Vector3 at = each->mPosition;
            const Ogre::ColourValue color = each->mColour;
            std::printf("%g %g %g %g %g %g %g %g\n", at.x, at.y, at.z,
                        each->hasOwnDimensions() ? each->getOwnWidth() : system->getDefaultWidth(), color.r,
                        color.g, color.b, color.a);
        }
    }
}

} // namespace

int main(int argc, char **argv)
{
    if (argc < 4) return 2;
    return with_ogre([argc, argv](Ogre::Root &root) {
        std::ifstream file(argv[1], std::ios::binary);
        Ogre::DataStreamPtr script(new Ogre::FileStreamDataStream(&file, false));
        Ogre::ScriptCompilerManager::getSingleton().parseScript(script, Ogre::RGN_DEFAULT);
        Ogre::SceneManager *scene = root.createSceneManager();
        for (int each = 3; each < argc; each++) play(scene, argv[each], std::atof(argv[2]));
        return 0;
    });
}
