package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"
)

func (c *cli) addModsFrom(cmd *cobra.Command) {
	cmd.Flags().Func("mods-from", "treat patch number `N` and above as mods (default 10, or 1 for First Light)",
		func(typed string) (err error) {
			c.modsFrom, err = strconv.Atoi(typed)
			if err != nil || c.modsFrom < 1 {
				return errors.New("give a patch number of 1 or more")
			}
			return nil
		})
}
