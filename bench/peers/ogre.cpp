/* effects/classic/fountain.json on Ogre's ParticleFX. It times the update alone, with no vertices made. Ogre
 * starts no particle system without a window, so run it under xvfb-run where there is no display.
 *
 *   bench_ogre PARTICLES
 */
#include "timing.h"

#include <Ogre.h>

namespace
{

Ogre::ParticleSystem *make_fountain(Ogre::SceneManager *scene, long count)
{
    Ogre::ParticleSystem *system = scene->createParticleSystem(static_cast<size_t>(count) * 3 / 2);
    system->setDefaultDimensions(0.1f, 0.1f);
    Ogre::ParticleEmitter *emitter = system->addEmitter("Point");
    emitter->setEmissionRate(static_cast<float>(count) / 2);
    emitter->setTimeToLive(1, 3);
    emitter->setDirection(Ogre::Vector3::UNIT_Y);
    emitter->setAngle(Ogre::Degree(30));
    emitter->setParticleVelocity(5, 8);
    system->addAffector("LinearForce")->setParameter("force_vector", "0 -9.8 0");
    system->addAffector("Scaler")->setParameter("rate", "0.1");
    system->addAffector("ColourInterpolator")
        ->setParameterList(
            {{"time0", "0"}, {"colour0", "1 0.784 0.196 1"}, {"time1", "1"}, {"colour1", "1 0 0 0"}});
    scene->getRootSceneNode()->attachObject(system);
    return system;
}

int run(long count)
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

    Ogre::ParticleSystem *system = make_fountain(root.createSceneManager(), count);
    return report(count, [&] {
        system->_update(static_cast<float>(FRAME_SECONDS));
        return system->getNumParticles();
    });
}

} // namespace

int main(int argc, char **argv)
{
    long count = read_count(argc, argv);
    try {
        return count ? run(count) : 2;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
