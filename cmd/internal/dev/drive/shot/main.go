// Shot takes a picture of a web export's page, or of the viewer's map once it is drawn, for the manual.
//
//	go run ./cmd/internal/dev/drive/shot FOLDER|ADDRESS LINK WIDTH HEIGHT FILE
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
	"strings"
	"time"

	"github.com/chromedp/chromedp"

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
		return errors.New("give FOLDER|ADDRESS LINK WIDTH HEIGHT FILE")
	}
	width, widthErr := strconv.Atoi(args[2])
	height, heightErr := strconv.Atoi(args[3])
	if err := cmp.Or(widthErr, heightErr); err != nil {
		return err
	}
	browser, err := drive.Start(width, height, 2*time.Minute)
	if err != nil {
		return err
	}
	defer browser.Close()
	if strings.HasPrefix(args[0], "http://") {
		drawn := chromedp.CSS(`#map[aria-busy=false][data-drawn]:not([data-drawn=""])`)
		err = chromedp.Do(browser.Context, chromedp.Navigate(args[0]+"/map.html#"+args[1]), chromedp.WaitReady(drawn))
	} else {
		server := httptest.NewServer(http.FileServer(http.Dir(args[0])))
		defer server.Close()
		err = cmp.Or(browser.Open(server.URL+"/", args[1]), browser.Paint())
	}
	if err != nil {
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
