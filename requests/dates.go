package requests

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/propmaster/propmaster/internal/lazy"
)

// The orders in which a date such as 03/04/27 can be written.
const (
	dayFirst   = "dmy"
	monthFirst = "mdy"
)

var (
	numericDate = lazy.Regexp(`^(\d{1,4})([-/.]) ?(\d{1,2})[-/.] ?(\d{1,4})(?:[ T]\d{1,2}:\d\d.*)?$`)
	ordinal     = lazy.Regexp(`(\d)(?:st|nd|rd|th)\b`)
	dateBreaks  = lazy.Regexp(`[\s,./-]+`)
)

func setDue(p *Prop, text string, how reading) error {
	p.Due = ""
	if isBlank(text) {
		return nil
	}
	dmy, mdy := readDate(text)
	if dmy != "" && mdy != "" && dmy != mdy && how.dates == "" {
		return doubt{fmt.Errorf("the date %q could be %s or %s; write one of those, or set order.dates to dmy or mdy in propmaster.yaml", text, dmy, mdy)}
	}
	p.Due = dmy
	if dmy == "" || mdy != "" && how.dates == monthFirst {
		p.Due = mdy
	}
	if p.Due == "" {
		return doubt{fmt.Errorf("cannot read the date %q; write it as 2027-03-04", text)}
	}
	return nil
}

// readDate reads a date with the day first and with the month first. A reading that is no date is "".
func readDate(text string) (dmy, mdy string) {
	text = narrow(text)
	m := numericDate().FindStringSubmatch(text)
	switch {
	case m == nil:
		dmy = namedDate(text)
		return dmy, dmy
	case len(m[1]) == 4:
		dmy = date(m[1], m[3], m[4])
		return dmy, dmy
	case m[2] == ".":
		// Nobody writes the month first with dots.
		dmy = date(m[4], m[3], m[1])
		return dmy, dmy
	}
	return date(m[4], m[3], m[1]), date(m[4], m[1], m[3])
}

func date(year, month, day string) string {
	if len(year) == 2 {
		year = "20" + year
	}
	return inLayouts(year+" "+month+" "+day, "2006 1 2")
}

func namedDate(text string) string {
	// A spreadsheet's date that has lost its format counts days. These are the years 1982 to 2091.
	if days, err := strconv.Atoi(text); err == nil && days > 30000 && days < 70000 {
		return time.Date(1899, 12, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	text = strings.TrimSpace(dateBreaks().ReplaceAllString(ordinal().ReplaceAllString(text, "$1"), " "))
	return inLayouts(text, "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "Monday January 2 2006", "Monday 2 January 2006")
}

func inLayouts(text string, layouts ...string) string {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(time.DateOnly)
		}
	}
	return ""
}

// dateOrder returns the order that a column's dates can only be in, or "" if they do not settle it.
func dateOrder(column []string) string {
	day := false
	month := false
	for _, text := range column {
		dmy, mdy := readDate(text)
		day = day || dmy != "" && mdy == ""
		month = month || dmy == "" && mdy != ""
	}
	switch {
	case day == month:
		return ""
	case day:
		return dayFirst
	}
	return monthFirst
}
