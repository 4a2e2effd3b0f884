package land

import (
	"testing"

	"github.com/propmaster/propmaster/internal/grammar"
)

func TestEveryFlagIsTested(t *testing.T) {
	for _, c := range grammar.Conditions() {
		own := tests[c.Index]
		if own == nil && c.Test == grammar.Flag {
			t.Errorf("the condition %s is declared, and no file adds it to tests", c.Name)
		}
		if own != nil && (own.holds == nil || own.may == nil) {
			t.Errorf("the test of the condition %s needs both holds and may", c.Name)
		}
	}
}
