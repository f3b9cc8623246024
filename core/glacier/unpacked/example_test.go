package unpacked_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/packice/packice/core/glacier/unpacked"
)

func Example() {
	ctx := context.Background()
	folder := fstest.MapFS{"LOCR/00962CB9FEA57C86.LOCR": {Data: []byte("Bonjour")}}
	p, err := unpacked.Read(ctx, folder)
	if err != nil {
		log.Fatal(err)
	}
	p.NameAs("chunk0patch10.rpkg")

	out, err := os.CreateTemp("", "patch")
	if err != nil {
		log.Fatal(err)
	}
	defer os.Remove(out.Name())
	defer out.Close()
	fmt.Println(p.Write(ctx, out, nil), p.Header.Patch, p.Header.PatchNumber)
	fmt.Println(p.Warnings[0])
	// Output:
	// <nil> true 10
	// LOCR/00962CB9FEA57C86.LOCR has no side file, so it is packed with no references.
}
