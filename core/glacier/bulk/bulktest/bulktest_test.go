package bulktest_test

import (
	"testing"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/bulk/bulktest"
)

// With no kernel in use, this is the test of package bulk's plain Go.
func TestPlainGo(t *testing.T) {
	bulk.Use(nil)
	bulktest.Run(t)
}
