package api

import "github.com/packice/packice/wasm/internal/link"

func links() Table {
	return Table{
		"writeLink": method(link.Write),
		"readLink":  method(link.Read),
	}
}
