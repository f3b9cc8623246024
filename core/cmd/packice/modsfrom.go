package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"
)

func addModsFrom(cmd *cobra.Command, modsFrom *int) {
	cmd.Flags().Func("mods-from", "count patches from number `N` as mods (default 10; First Light, 1)", func(typed string) (err error) {
		if *modsFrom, err = strconv.Atoi(typed); err != nil || *modsFrom < 1 {
			return errors.New("give a patch number of 1 or more")
		}
		return nil
	})
}
