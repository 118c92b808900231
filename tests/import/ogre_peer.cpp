/* Plays a system of a .particle file in Ogre at 60 frames a second, and prints its particles after every half
 * second: their count, and then a line for each. Ogre needs a window for this, so run it under xvfb-run.
 *
 *   ogre_peer FILE SECONDS NAME...
 */
#include <Ogre.h>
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

void run(int count, char **words)
{
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::Root root("", "", "");
    root.loadPlugin(OGRE_PLUGINS "/RenderSystem_GL3Plus");
    root.loadPlugin(OGRE_PLUGINS "/Plugin_ParticleFX");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    const Ogre::NameValuePairList hidden = {{"hidden", "true"}};
    root.createRenderWindow("", 16, 16, false, &hidden);

    std::ifstream file(words[1], std::ios::binary);
    Ogre::DataStreamPtr script(new Ogre::FileStreamDataStream(&file, false));
    Ogre::ScriptCompilerManager::getSingleton().parseScript(script, Ogre::RGN_DEFAULT);
    Ogre::SceneManager *scene = root.createSceneManager();
    for (int each = 3; each < count; each++) play(scene, words[each], std::atof(words[2]));
}

} // namespace

int main(int argc, char **argv)
{
    try {
        if (argc < 4) return 2;
        run(argc, argv);
        return 0;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
