# Draws the exported world with its collision shapes, and saves that as picture.png.
extends SceneTree

var page = ImageTexture.new()


func _init():
	# Only the editor can import a PNG.
	var pixels = Image.new()
	pixels.load("world/atlas-0.png")
	page.create_from_image(pixels)
	page.take_over_path("res://world/atlas-0.png")
	debug_collisions_hint = true
	yield(self, "idle_frame")
	root.add_child(load("res://world/world.tscn").instance())
	var camera = Camera2D.new()
	camera.position = Vector2(130, 1130)
	camera.zoom = Vector2(1.8, 1.8)
	root.add_child(camera)
	camera.make_current()
	for _frame in range(3):
		yield(self, "idle_frame")
	var picture = root.get_texture().get_data()
	picture.flip_y()
	picture.save_png("picture.png")
	quit()
