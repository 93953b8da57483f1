package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"adjutant/adjudicator/internal/orderpad"
	"adjutant/adjudicator/internal/ticket"
)

// assetsPath stands where a game's name would, and no game has such a name. So a proxy has only one path to pass on.
const assetsPath = ticket.PagesPath + "-/"

// assetsFolder is the path of the script and the style. It changes whenever they do, so a browser may keep them for ever.
var assetsFolder = sync.OnceValue(func() string {
	sum, files := sha256.New(), orderpad.Assets()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum.Write(files[name])
	}
	return fmt.Sprintf("%s%.8x/", assetsPath, sum.Sum(nil))
})

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name, current := strings.CutPrefix(r.URL.Path, assetsFolder())
	file, found := orderpad.Assets()[name]
	if !current || !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file))
}
