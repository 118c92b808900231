/* effects/classic/fountain.json on Ogre's ParticleFX. It times the update alone, with no vertices made.
 *
 *   bench_ogre PARTICLES
 */
#include "../../tests/support/with_ogre.h"
#include "timing.h"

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

} // namespace

int main(int argc, char **argv)
{
    const long count = read_count(argc, argv);
    if (count == 0) return 2;
    return with_ogre([count](Ogre::Root &root) {
        Ogre::ParticleSystem *system = make_fountain(root.createSceneManager(), count);
        return report(count, [system] {
            system->_update(static_cast<float>(FRAME_SECONDS));
            return system->getNumParticles();
        });
    });
}
