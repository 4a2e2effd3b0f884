// Shot takes a picture of a web export's page, for the manual.
//
//	go run ./cmd/internal/dev/drive/shot FOLDER LINK WIDTH HEIGHT FILE
package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/dev/drive"
	"github.com/propmaster/propmaster/internal/safefile"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "shot:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 5 {
		return errors.New("give FOLDER LINK WIDTH HEIGHT FILE")
	}
	width, widthErr := strconv.Atoi(args[2])
	height, heightErr := strconv.Atoi(args[3])
	if err := cmp.Or(widthErr, heightErr); err != nil {
		return err
	}
	server := httptest.NewServer(http.FileServer(http.Dir(args[0])))
	defer server.Close()
	browser, err := drive.Start(width, height, 2*time.Minute)
	if err != nil {
		return err
	}
	defer browser.Close()
	if err := cmp.Or(browser.Open(server.URL+"/", args[1]), browser.Paint()); err != nil {
		return err
	}
	img, err := browser.Screenshot()
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	return safefile.WriteFile(args[4], data.Bytes())
}
