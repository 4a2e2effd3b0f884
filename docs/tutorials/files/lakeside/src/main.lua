-- A very small LÖVE game. It draws a few props from the atlas that Propmaster exports.
local atlas = require("atlas.atlas")
local drawWoods = require("woods")
local pages = {}

function love.load()
  love.graphics.setBackgroundColor(0.5, 0.68, 0.35)
  for i, page in ipairs(atlas.pages) do
    pages[i] = love.graphics.newImage("atlas/" .. page.file)
  end
end

-- Draws a sprite with its anchor at x, y.
local function draw(id, x, y)
  local s = atlas.sprites[id]
  local page = pages[s.page]
  local quad = love.graphics.newQuad(s.frame.x, s.frame.y, s.frame.w, s.frame.h, page)
  love.graphics.draw(page, quad, x, y, 0, 1, 1, s.anchor.x - s.offset.x, s.anchor.y - s.offset.y)
end

function love.draw()
  drawWoods(draw)
  draw("reeds", 500, 240)
  draw("barrel", 330, 260)
  -- TODO: draw "chest" when the player has the key.
end
