# Loads an exported world in Godot 3, and writes what it finds there to seen.json.
extends SceneTree

const FOLDER = "res://levels/vale/"

var task
var seen = {"statics": {}, "solid": [], "decks": [], "fenced": [], "loaded": []}
var page = ImageTexture.new()


func _init():
	var file = File.new()
	file.open("res://task.json", File.READ)
	task = parse_json(file.get_as_text())
	# Only the editor can import a PNG.
	page.take_over_path(FOLDER + "atlas-0.png")
	yield(self, "idle_frame")
	var world = load(FOLDER + "world.tscn").instance()
	root.add_child(world)
	if task.has("stops"):
		yield(travel(world), "completed")
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	list_statics(world)
	survey(world)
	file.open("res://seen.json", File.WRITE)
	file.store_string(to_json(seen))
	file.close()
	print("probe finished")
	quit()


func pixel(tile):
	if task.isometric:
		return Vector2((tile.x - tile.y) * 32, (tile.x + tile.y) * 16)
	return tile * Vector2(64, 32)


func middle(x, y):
	return pixel(Vector2(x + 0.5, y + 0.5))


func pair(v):
	return [v.x, v.y]


# Moves a camera from stop to stop, and then loads the whole world.
func travel(world):
	world.removed[task.removed] = true
	var camera = Camera2D.new()
	root.add_child(camera)
	camera.make_current()
	for stop in task.stops:
		camera.position = middle(stop[0], stop[1])
		for _frame in range(4):
			yield(self, "idle_frame")
		var names = []
		for region in world.get_children():
			names.append(region.name)
		names.sort()
		seen.loaded.append(names)
	world.follow_camera = false
	world.show_area(Rect2(-100000, -100000, 200000, 200000))


func list_statics(node):
	if not node.has_meta("id"):
		for child in node.get_children():
			list_statics(child)
		return
	var picture = node.get_node("Sprite") if node.has_node("Sprite") else node
	var found = {
		"kind": picture.get_class(),
		"layer": node.get_parent().name,
		"place": pair(node.global_position),
		"scale": pair(picture.scale),
		"tint": "" if picture.modulate == Color.white else "#" + picture.modulate.to_html(false),
		"playing": picture is AnimatedSprite and picture.playing,
		"anchors": anchors(picture),
	}
	for key in ["prop", "rule", "group", "data"]:
		found[key] = node.get_meta(key)
	seen.statics[node.get_meta("id")] = found


# Returns where the anchor of each sprite's texture is drawn.
func anchors(picture):
	var places = []
	for node in [picture] + picture.get_children():
		if node is Sprite or node is AnimatedSprite:
			var texture = node.texture if node is Sprite else node.frames.get_frame("default", node.frame)
			var corner = node.offset - (texture.get_size() / 2 if node.centered else Vector2.ZERO)
			places.append(pair(node.to_global(corner + texture.get_meta("anchor"))))
	return places


func survey(world):
	var space = world.get_world_2d().direct_space_state
	var body = KinematicBody2D.new()
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 3
	body.add_child(shape)
	body.collision_layer = 0
	root.add_child(body)
	for y in range(task.size[1]):
		for x in range(task.size[0]):
			var at = middle(x, y)
			if space.intersect_point(at, 1, [], 1, false, true):
				seen.decks.append([x, y])
			if space.intersect_point(at, 1, [], 1):
				seen.solid.append([x, y])
				continue
			for next in [[x + 1, y], [x, y + 1]]:
				var there = middle(next[0], next[1])
				var is_free = next[0] < task.size[0] and next[1] < task.size[1] and not space.intersect_point(there, 1, [], 1)
				if is_free and body.test_move(Transform2D(0, at), there - at):
					seen.fenced.append([x, y] + next)
	body.position = middle(25, 5)
	for _step in range(60):
		if body.move_and_collide(pixel(Vector2(0.1, 0))):
			break
	var rest = body.position / Vector2(64, 32)
	seen.walk = [rest.y + rest.x, rest.y - rest.x] if task.isometric else pair(rest)
