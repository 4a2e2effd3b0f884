# Written by Propmaster. Each export replaces this file, so extend it in a script of your own.
# It keeps the regions around the camera loaded, and frees the others.
extends Node2D

# A region's statics have just entered the tree.
signal region_loaded(region)

const REGION_SIZE = 64

# Turn this off to call show_area yourself, as a server with no camera must.
@export var follow_camera = true
# The export sets these four. The margin is how far a static can reach from its tile, in pixels.
@export var tile = Vector2(64, 32)
@export var isometric = true
@export var margin = 256.0
@export var regions = Rect2()

# The statics whose ids are keys here are left out whenever their region is loaded.
var removed = {}

var _loaded = {}


func _process(_delta):
	if follow_camera:
		var to_world = get_global_transform_with_canvas().affine_inverse()
		var view = Rect2(to_world * Vector2.ZERO, Vector2.ZERO)
		for corner in _corners(get_viewport_rect()):
			view = view.expand(to_world * corner)
		show_area(view)


# Loads the regions that can reach into an area, given in this node's pixels.
func show_area(area):
	# A region is kept a little longer than it is needed, so that a step back does not load it again.
	var kept = _regions_under(area.grow(2 * margin))
	for at in _loaded.keys():
		if not kept.has_point(at):
			_loaded[at].queue_free()
			_loaded.erase(at)
	var wanted = _regions_under(area.grow(margin))
	for y in range(int(max(wanted.position.y, regions.position.y)), int(min(wanted.end.y, regions.end.y))):
		for x in range(int(max(wanted.position.x, regions.position.x)), int(min(wanted.end.x, regions.end.x))):
			if not _loaded.has(Vector2(x, y)):
				_load_region(Vector2(x, y))


func _load_region(at):
	var path = "%s/regions/%d_%d.tscn" % [_folder(), at.x, at.y]
	var region = load(path).instantiate()
	for layer in ["Flat", "Standing"]:
		for node in region.get_node(layer).get_children():
			if removed.has(node.get_meta("id")):
				node.free()
	_loaded[at] = region
	add_child(region)
	emit_signal("region_loaded", region)


func _folder():
	var own = get_script()
	while own.get_base_script() != null:
		own = own.get_base_script()
	return own.resource_path.get_base_dir()


func _regions_under(area):
	var box = Rect2(_region_at(area.position), Vector2.ZERO)
	for corner in _corners(area):
		box = box.expand(_region_at(corner))
	return Rect2(box.position, box.size + Vector2.ONE)


func _region_at(pixel):
	var at = pixel / tile
	if isometric:
		at = Vector2(at.y + at.x, at.y - at.x)
	return (at / REGION_SIZE).floor()


func _corners(box):
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
