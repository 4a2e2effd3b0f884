package statics

// Unit is how many steps a tile is cut into in a creature's positions.
const Unit = 256

// LineTime is how long each line of a talk lasts, in milliseconds.
const LineTime = 4500

// Walk is the activity of a creature that is between stops.
const Walk = "walk"

// Creature is an animal or a person that follows a routine. It never blocks, and nothing depends on where it is.
// It belongs to the region of its home, and stays within 48 tiles of that.
type Creature struct {
	// ID is the same in every bake for as long as its rule and home are. Those of one Party share a home.
	ID, Party uint64
	// Rule is an index into the manifest's list, and so is the prop that shows each facing.
	Rule  uint16
	Props [4]uint32
	// HomeX and HomeY are a tile.
	HomeX, HomeY int
	Name         string
	// Looks has a value for each trait that its rule names, such as outfit or hat.
	Looks map[string]string
	// Height scales its sprite, in hundredths.
	Height int
	Routine
}

// Routine is a loop in time. All times are in milliseconds.
type Routine struct {
	// Period is the loop's length, and Phase how far along it is when the clock is at 0.
	Period int `json:"period"`
	Phase  int `json:"phase"`
	// Day is a day's length. The creature is out for each loop that begins in the Span of the day after From.
	Day  int `json:"day"`
	From int `json:"from"`
	Span int `json:"span"`
	// Leash is how near to the creature a player must be to deal with it, in Units.
	Leash int    `json:"leash"`
	Steps []Step `json:"steps"`
}

// Step lasts until the next one's start, and moves evenly to the next one's place. The first starts at 0 and follows the last.
type Step struct {
	Start int `json:"start"`
	// X and Y are in Units.
	X int `json:"x"`
	Y int `json:"y"`
	// Facing is as a static's.
	Facing   uint8  `json:"facing"`
	Activity string `json:"activity"`
	// Lines has what it says in each LineTime of the step. It listens where that is empty.
	Lines []string `json:"lines,omitempty"`
}

// Pose is where a creature is at one moment, and what it does.
type Pose struct {
	// Out is false outside its hours, when it is not shown.
	Out bool `json:"out"`
	// X and Y are in Units.
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Facing   uint8  `json:"facing"`
	Activity string `json:"activity"`
	Line     string `json:"line"`
}

// At returns the pose at a time, in milliseconds from any midnight that all clients agree on. It uses only whole
// numbers that fit a double, so that a port in any language agrees to the last digit. docs/reference/life.md has test vectors.
func (r *Routine) At(clock int64) Pose {
	t := modulo(clock+int64(r.Phase), r.Period)
	i := len(r.Steps) - 1
	for r.Steps[i].Start > t {
		i--
	}
	step := &r.Steps[i]
	next := &r.Steps[0]
	end := r.Period
	if i+1 < len(r.Steps) {
		next = &r.Steps[i+1]
		end = r.Steps[i+1].Start
	}
	done := int64(t - step.Start)
	left := int64(end - t)
	between := func(a, b int) int { return int((int64(a)*left + int64(b)*done) / (done + left)) }
	p := Pose{
		Out: modulo(clock-int64(t+r.From), r.Day) < r.Span,
		X:   between(step.X, next.X), Y: between(step.Y, next.Y), Facing: step.Facing, Activity: step.Activity,
	}
	if line := int(done / LineTime); line < len(step.Lines) {
		p.Line = step.Lines[line]
	}
	return p
}

// InReach reports whether a player at x and y, in Units, can deal with the creature at a time: it is out, and within its leash.
// A server needs nothing but the bake and its clock to check a client's claim.
func (r *Routine) InReach(clock int64, x, y int) bool {
	p := r.At(clock)
	dx := float64(x) - float64(p.X)
	dy := float64(y) - float64(p.Y)
	return p.Out && dx*dx+dy*dy <= float64(r.Leash)*float64(r.Leash)
}

func modulo(a int64, n int) int { return int((a%int64(n) + int64(n)) % int64(n)) }
