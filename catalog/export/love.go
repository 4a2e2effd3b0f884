package export

// love is a Lua table. Pages count from 1 there, and durations are in seconds, as LÖVE's clock is.
var love = Template{File: "love.lua", Text: `-- Written by Propmaster.
{{- define "rect"}}{ x = {{.X}}, y = {{.Y}}, w = {{.W}}, h = {{.H}} }{{end}}
{{- define "point"}}{ x = {{.X}}, y = {{.Y}} }{{end}}
return {
  scale = {{.Scale}},
  premultiplied = {{.Premultiplied}},
  pages = {
{{- range .Pages}}
    { file = {{lua .File}}, width = {{.Width}}, height = {{.Height}}, companions = {
      {{- range $suffix, $file := .Companions}} [{{lua $suffix}}] = {{lua $file}},{{end}} } },
{{- end}}
  },
  sprites = {
{{- range .Sprites}}
    [{{lua .ID}}] = {
      page = {{add .Page 1}},
      frame = {{template "rect" .Frame}},
      offset = {{template "point" .Offset}},
      source = { w = {{.Source.W}}, h = {{.Source.H}} },
      anchor = {{template "point" .Anchor}},
{{- with .Borders}}
      borders = { left = {{.Left}}, top = {{.Top}}, right = {{.Right}}, bottom = {{.Bottom}} },
{{- end}}
{{- with .Slices}}
      slices = {
{{- range .}}
        { name = {{lua .Name}}, bounds = {{template "rect" .Bounds}}
          {{- with .Center}}, center = {{template "rect" .}}{{end}}
          {{- with .Pivot}}, pivot = {{template "point" .}}{{end}} },
{{- end}}
      },
{{- end}}
    },
{{- end}}
  },
  animations = {
{{- range .Animations}}
    [{{lua .Name}}] = {
      frames = { {{- range .Frames}} {{lua .ID}},{{end}} },
      durations = { {{- range .Durations}} {{div . 1000}},{{end}} },
      fps = {{.FPS}},
      loop = {{.Loop}},
    },
{{- end}}
  },
}
`}
