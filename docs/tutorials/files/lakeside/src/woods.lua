return function(draw)
  for n = 1, 2 do
    draw("oak_" .. n, 140 * n, 200)
  end
  draw("pine", 420, 200)
  draw("fern", 210, 230)
end
