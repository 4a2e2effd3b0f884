// An export has the modules of ../client joined into this one file, which gives these names.
import { Refusal } from "../client/art.js";
import { sway } from "../client/detail.js";
import { Static } from "../client/region.js";
import { inReach, poseAt, unit } from "../client/routine.js";
import { Sprite } from "../client/sprite.js";
import { openWorld, World } from "../client/world.js";

export { inReach, openWorld, poseAt, Refusal, Sprite, Static, sway, unit, World };
