"""What an attack or a save does to its target, once its verdict is known."""

from msgspec.structs import replace

from rules.creatures import harm, lasting
from rules.creatures.blows import Blow
from rules.creatures.scene import AnyScene


def land(scene: AnyScene, id: str, blow: Blow) -> AnyScene:
    share = "whole" if blow.landed else blow.otherwise
    scene = harm.strike(scene, id, replace(blow, share=share))
    return consequences(scene, id, blow.id) if blow.has_consequences else scene


def consequences(scene: AnyScene, id: str, blow_id: str) -> AnyScene:
    """Leave the blow's effect, or end the one that hung on the save."""
    blow = scene[id].blow(blow_id)
    if blow.landed:
        scene, left = lasting.leave_on(scene, id, blow.effect)
        blow = replace(blow, left=left)
    ending = blow.keeps if blow.landed else blow.shakes_off
    for effect in scene[id].state.effects:
        if ending and effect.id == ending:
            blow = replace(blow, ended=lasting.with_what_it_holds(scene, id, effect))
            scene = lasting.end_effect(scene, id, ending)
    return scene.put(scene[id].remembering(blow))
