package tracker

import (
	"fmt"
	"testing"
)

func TestAmountsAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][2]string{
		"12":         {"12 ", "12 "},
		"$1,200.50":  {"1200.5 $", "1200.5 $"},
		"1.200,5 €":  {"1200.5 €", "1200.5 €"},
		"1 200 kr":   {"1200 kr", "1200 kr"},
		"1,200":      {"1200 ", "1.2 "},
		"1.200":      {"1.2 ", "1200 "},
		"0.125":      {"0.125 ", "0.125 "},
		"1,200,300":  {"1.2003e+06 ", "1.2003e+06 "},
		"１\u00a0２００": {"1200 ", "1200 "},
		"-$5":        {"-5 $", "-5 $"},
		"USD 7":      {"7 USD", "7 USD"},
		"tbd":        {}, "10-20": {}, "1.2.3": {}, "(5)": {}, "2 x 50": {}, "1e3": {},
	} {
		for i, commaIsDecimal := range []bool{false, true} {
			got := ""
			if amount, unit, ok := readAmount(text, commaIsDecimal); ok {
				got = fmt.Sprint(amount, " ", unit)
			}
			if got != want[i] {
				t.Errorf("%q gives %q, want %q", text, got, want[i])
			}
		}
	}
}
