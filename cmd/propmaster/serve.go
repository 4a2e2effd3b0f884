package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/serve"
)

func init() { register("", (*app).serve) }

func (a *app) serve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the report, the review page and a map that follows your edits",
		Long: `Serve the report to this machine, with a map that is drawn again whenever a rule, the order, a world or the catalog is saved.
Its page Walk lets you walk through the same world.

It bakes only what is on screen, needs no stored bake, and writes nothing. It runs until it is interrupted.

With --review, you can also approve art or send it back on the review page, and drop deliveries and edited workbooks there.
That changes the same files as the commands review, catalog merge and sheet import.`,
		Example: `  propmaster serve
  propmaster serve --review
  propmaster serve --world caves --port 8080`,
		Args: cobra.NoArgs,
	}
	r := bakeFlags(cmd, "")
	cmd.Flags().Var(seedFlag{&r.Seed}, "seed", "a seed in place of the last bake's")
	port := cmd.Flags().Int("port", serve.DefaultPort, "the `port` to listen on, or 0 for any; if the default is taken, the next that is free")
	review := cmd.Flags().Bool("review", false, "let the review page approve art, send it back, and take deliveries and workbooks")
	by := byFlag(cmd)
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		if *port < 0 || *port > 65535 {
			return errors.New("--port is from 0 to 65535")
		}
		if *by != "" && !*review {
			return errors.New("--by goes with --review")
		}
		var viewer http.Handler
		var err error
		finish := func() {}
		page := ""
		if *review {
			page = "review.html"
			viewer, finish, err = serve.ReviewDesk(p, *r, serve.Desk{By: *by})
		} else {
			viewer, err = serve.Viewer(p, *r)
		}
		if err != nil {
			return err
		}
		defer finish()
		listener, err := serve.Listen(*port)
		if err != nil {
			return err
		}
		defer listener.Close()
		url := "http://" + listener.Addr().String() + "/"
		if err := a.print(map[string]string{"url": url}, func(w io.Writer) { fmt.Fprintf(w, "Open %s%s\nCtrl+C stops the viewer.\n", url, page) }); err != nil {
			return err
		}
		return serve.Serve(ctx, listener, viewer)
	})
	return cmd
}
