package worldgen

import "image"

// cutBanks makes a stream's banks straight where a road crosses it. A bridge's deck stands only on water, so a slanting
// bank would give the bridge ragged ends. Streets are skipped: their banks were cut when they were laid, before the houses came.
func (g *generator) cutBanks() {
	for _, p := range g.paths {
		for i := 0; p.width > 1 && p.kind != "street" && i < len(p.points)-1; i++ {
			from := p.points[i]
			to := p.points[i+1]
			if (from.X == to.X) != (from.Y == to.Y) {
				length := int(distance(from, to))
				g.cutBanksOf(street{from: from, direction: to.Sub(from).Div(length), length: length, width: p.width})
			}
		}
	}
}

// cutBanksOf walks along a straight stretch of road. Wherever a stream touches the road, it turns the road's whole width
// into that stream. It skips the tiles near both ends, where the road may turn.
func (g *generator) cutBanksOf(s street) {
	const margin = 3
	for i := margin; i <= s.length-margin; i++ {
		side := across(s.direction).Mul(s.width / 2)
		row := around(s.tile(i).Sub(side), 0).Union(around(s.tile(i).Add(side), 0))
		for tile := range points(row) {
			if stream := g.terrainAt(tile); stream.stream() {
				wider := row.Add(across(s.direction).Mul(jitter)).Union(row.Sub(across(s.direction).Mul(jitter)))
				g.repaint(wider, func(image.Point, terrain, float64, float64) terrain { return stream })
				break
			}
		}
	}
}
