package dress

// Refilled returns how many regions the memory's last bake filled, and how many there are.
func (m *Memory) Refilled() (filled, all int) { return m.baked.filled, len(m.baked.Digests) }
