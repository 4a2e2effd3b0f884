//go:build consumers

package serve_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// firefox drives a Firefox of its own through Marionette, whose messages are a length, a colon and JSON.
type firefox struct {
	*testing.T
	conn   net.Conn
	reader *bufio.Reader
}

func startFirefox(t *testing.T) *firefox {
	profile := t.TempDir()
	must(0, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o666))
	cmd := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile, "--width", "1300", "--height", "900")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	must(0, cmd.Start())
	f := &firefox{T: t}
	t.Cleanup(func() {
		if f.conn != nil {
			f.write("Marionette:Quit", object{})
		}
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait() // how it ends is no part of the test
	})
	for end := time.Now().Add(time.Minute); f.conn == nil; time.Sleep(100 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			f.conn = must(net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port))))
		} else if time.Now().After(end) {
			t.Fatal("Firefox did not start")
		}
	}
	f.reader = bufio.NewReader(f.conn)
	f.read()
	f.call("WebDriver:NewSession", object{})
	return f
}

func (f *firefox) write(command string, parameters object) {
	message := must(json.Marshal([]any{0, 1, command, parameters}))
	must(fmt.Fprintf(f.conn, "%d:%s", len(message), message))
}

func (f *firefox) read() []byte {
	must(0, f.conn.SetDeadline(time.Now().Add(time.Minute)))
	message := make([]byte, must(strconv.Atoi(strings.TrimSuffix(must(f.reader.ReadString(':')), ":"))))
	must(io.ReadFull(f.reader, message))
	return message
}

// call returns the value of the answer, in JSON.
func (f *firefox) call(command string, parameters object) string {
	f.Helper()
	f.write(command, parameters)
	var answer [4]json.RawMessage
	must(0, json.Unmarshal(f.read(), &answer))
	if string(answer[2]) != "null" {
		f.Fatalf("%s: %s", command, answer[2])
	}
	var result struct{ Value json.RawMessage }
	must(0, json.Unmarshal(answer[3], &result))
	return string(result.Value)
}

func (f *firefox) visit(url string) { f.call("WebDriver:Navigate", object{"url": url}) }

func (f *firefox) run(script string) string {
	return f.call("WebDriver:ExecuteScript", object{"script": "return " + script, "args": []any{}})
}

func (f *firefox) perform(source object) {
	f.call("WebDriver:PerformActions", object{"actions": []object{source}})
}

func (f *firefox) keys(text string) {
	const enter = "\uE007"
	var actions []object
	for _, key := range strings.ReplaceAll(text, "\r", enter) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform(object{"type": "key", "id": "keys", "actions": actions})
}

func (f *firefox) clickAt(at image.Point) {
	f.perform(object{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": at.X, "y": at.Y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

// drop makes the event in the page, since Marionette cannot drag a file in from outside.
func (f *firefox) drop(file string) {
	f.run(fmt.Sprintf(`((dataTransfer) => {
		dataTransfer.items.add(new File([Uint8Array.from(atob(%s), (c) => c.charCodeAt(0))], %q));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, must(json.Marshal(must(os.ReadFile(file)))), filepath.Base(file)))
}
