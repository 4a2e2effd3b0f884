package mapping

// Holder lets a public type keep a Reading without promising it: embed it under an unexported name.
type Holder struct{ reading *Reading }

// Hold wraps a Reading.
func Hold(r *Reading) Holder { return Holder{r} }

func (h Holder) held() *Reading { return h.reading }

// Of returns the Reading of a live map. It is nil in a world that was read without its pixels.
func Of(live interface{ held() *Reading }) *Reading { return live.held() }
