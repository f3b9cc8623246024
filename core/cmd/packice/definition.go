package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/format/textfile"
)

// addRewrite completes a verb that reads its first argument as a text file, and writes what rewrite makes of it.
func addRewrite(cmd *cobra.Command, rewrite func(file *textfile.File, args []string) ([]byte, error)) *cobra.Command {
	out := addDestination(cmd, "the file to write, instead of standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		file, err := readText(args[0])
		var data []byte
		if err == nil {
			data, err = rewrite(file, args[1:])
		}
		if err != nil {
			return fault.In(args[0], err)
		}
		if !file.ChecksumOK {
			warn(args[0] + ": its checksum is wrong, so the text may be damaged")
		}
		return out.write(data)
	}
	return cmd
}

func readText(path string) (*textfile.File, error) {
	folder, name := onDisk(path)
	data, err := filetree.ReadAll(folder, name, textfile.MaxSize)
	if err != nil {
		return nil, err
	}
	return textfile.Open(data)
}

// saveForTheGame refuses a text that the game could not use, and warns of one that it may stumble on.
func saveForTheGame(file *textfile.File, text string, key envelope.Key) ([]byte, error) {
	cautions, err := file.Vet(text, key)
	if err != nil {
		return nil, err
	}
	warnAll(cautions)
	return file.Save(text, key)
}

func (*cli) decrypt() *cobra.Command {
	cmd := &cobra.Command{
		Use: "decrypt FILE", Short: "Write a packagedefinition.txt or thumbs.dat as plain text",
		Args: cobra.ExactArgs(1),
	}
	return addRewrite(cmd, func(file *textfile.File, _ []string) ([]byte, error) {
		return file.Save(file.Text(), envelope.Plain)
	})
}

func (*cli) encrypt() *cobra.Command {
	cmd := &cobra.Command{
		Use: "encrypt FILE --key NAME", Short: "Encrypt a packagedefinition.txt or thumbs.dat, or change its key",
		Args: cobra.ExactArgs(1),
	}
	name := cmd.Flags().String("key", "", "the key: hitman, hitman-2016-early or first-light")
	cobra.CheckErr(cmd.MarkFlagRequired("key"))
	return addRewrite(cmd, func(file *textfile.File, _ []string) ([]byte, error) {
		key, err := envelope.ParseKey(*name)
		if err != nil {
			return nil, err
		}
		return saveForTheGame(file, file.Text(), key)
	})
}

func (*cli) patchlevel() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "patchlevel FILE N",
		Short:   "Set every partition's patch level, and change nothing else",
		Example: "  packice patchlevel packagedefinition.txt 310 -o new/packagedefinition.txt",
		Args:    cobra.ExactArgs(2),
	}
	return addRewrite(cmd, func(file *textfile.File, args []string) ([]byte, error) {
		level, err := strconv.ParseUint(args[0], 10, 31)
		if err != nil {
			return nil, fault.New(fault.ErrUsage, "Give a whole number from 0 up, such as 310.",
				"%q is not a patch level", args[0])
		}
		if _, err := packagedef.Parse([]byte(file.Text())); err != nil {
			return nil, err
		}
		return saveForTheGame(file, packagedef.SetPatchLevels(file.Text(), int(level)), file.Key)
	})
}
