package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"
)

func (c *cli) addModsFrom(cmd *cobra.Command) {
	cmd.Flags().Func("mods-from", "count patches from number `N` as mods (default 10; First Light, 1)",
		func(typed string) (err error) {
			c.modsFrom, err = strconv.Atoi(typed)
			if err != nil || c.modsFrom < 1 {
				return errors.New("give a patch number of 1 or more")
			}
			return nil
		})
}
