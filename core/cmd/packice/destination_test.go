package main

import (
	"errors"
	"testing"

	"github.com/packice/packice/core/glacier/envelope"
)

func TestCiphertextIsNotRedirectedOnWindows(t *testing.T) {
	plain := []byte("@chunk patchlevel=1")
	sealed := envelope.Seal(plain, envelope.Hitman)
	if refuseRedirect("windows", sealed) == nil {
		t.Error("ciphertext is let through")
	}
	if err := errors.Join(refuseRedirect("windows", plain), refuseRedirect("linux", sealed)); err != nil {
		t.Error(err)
	}
}
