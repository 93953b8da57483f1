package orderpad

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"path"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed page/*.js page/*.css page/pad.html
var files embed.FS

// Each is bundled when it is first wanted.
var (
	style          = sync.OnceValue(func() []byte { return bundle("pad.css") })
	attachedScript = sync.OnceValue(func() []byte { return bundle("attached.js") })
	liveScript     = sync.OnceValue(func() []byte { return bundle("live.js") })
	markup         = template.Must(template.ParseFS(files, "page/pad.html"))
)

// bundle joins an embedded file to all that it imports. It panics at a fault in them, which the tests would have met.
func bundle(entry string) []byte {
	embedded := api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(found api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: path.Join("page", found.Path), Namespace: "embedded"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(found api.OnLoadArgs) (api.OnLoadResult, error) {
			text, err := files.ReadFile(found.Path)
			return api.OnLoadResult{Contents: new(string(text)), Loader: api.LoaderDefault}, err
		})
	}}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Plugins: []api.Plugin{embedded}, Format: api.FormatIIFE, Target: api.ES2021,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(built.Errors) > 0 {
		panic(fmt.Sprint(api.FormatMessages(built.Errors, api.FormatMessagesOptions{})))
	}
	return built.OutputFiles[0].Contents
}

// A page fills in pad.html: with links that begin with Assets, or else with all the rest.
type page struct {
	Title, Assets           string
	Style                   template.CSS
	Script, Board, Position template.JS
}

func (p page) write() []byte {
	var out bytes.Buffer
	if err := markup.Execute(&out, p); err != nil {
		panic(err) // No field's value can cause one.
	}
	return out.Bytes()
}

// Assets returns the script and the style of a seat's page, by file name.
func Assets() map[string][]byte {
	return map[string][]byte{"pad.js": liveScript(), "pad.css": style()}
}

// Shell returns a seat's page, which fetches its own position. Its links to the Assets begin with assets.
func Shell(title, assets string) []byte { return page{Title: title, Assets: assets}.write() }
