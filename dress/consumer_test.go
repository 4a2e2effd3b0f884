//go:build consumers && linux && amd64

package dress_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Both of these fuse a multiplication with an addition, which changes the low bits of floating point.
func TestConsumerOtherProcessors(t *testing.T) {
	for setting, flags := range map[string][]string{"GOAMD64=v3": nil, "GOARCH=arm64": {"-exec", "qemu-aarch64"}} {
		cmd := exec.Command("go", append(append([]string{"test", "-v", "-count=1", "-run", "OnEveryProcessor"}, flags...), ".", "./internal/drift", "./statics")...)
		cmd.Env = append(os.Environ(), setting, "CGO_ENABLED=0")
		if out, err := cmd.CombinedOutput(); err != nil || strings.Count(string(out), "--- PASS") != 3 {
			t.Errorf("%s: %v\n%s", setting, err, out)
		}
	}
}
