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
		if not kept.has(at):
			_loaded[at].queue_free()
			_loaded.erase(at)
	for at in _regions_under(area.grow(margin)):
		if not _loaded.has(at):
			_load_region(at)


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
	var found = []
	for y in range(int(max(box.position.y, regions.position.y)), int(min(box.end.y + 1, regions.end.y))):
		for x in range(int(max(box.position.x, regions.position.x)), int(min(box.end.x + 1, regions.end.x))):
			# An isometric region is a diamond, so the corners of the box can lie far from the area.
			var corner = Vector2(x - y - 1, x + y) / 2 if isometric else Vector2(x, y)
			if area.intersects(Rect2(corner * tile * REGION_SIZE, tile * REGION_SIZE)):
				found.append(Vector2(x, y))
	return found


func _region_at(pixel):
	var at = pixel / tile
	if isometric:
		at = Vector2(at.y + at.x, at.y - at.x)
	return (at / REGION_SIZE).floor()


func _corners(box):
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
