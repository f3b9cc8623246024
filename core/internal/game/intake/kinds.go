package intake

import (
	"context"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/typetable"
)

// kind is one thing that a file or a folder can be, and what is then done with it.
type kind[T any] struct {
	matches func(T) bool
	take    func(*sorter, context.Context, T) error
}

const unpackIt = "Unpack it with 7-Zip or the like and open the folder. A .zip opens as it is."

// fileKinds lists what a loose file can be. The first that matches is taken, so the tests that read nothing come first.
func fileKinds() []kind[*file] {
	return []kind[*file]{
		{(*file).isAppleDouble, refuse(fault.ErrUsage, "it is a file of attributes that macOS left",
			"Open the file of the same name without \"._\".")},
		{endsIn("rpkg"), (*sorter).takePackage},
		{endsIn("pak"), (*sorter).takePack},
		{endsIn("zip"), (*sorter).takeZip},
		{(*file).isReceipt, (*sorter).takeReceipt},
		{endsIn(ProjectExtension), (*sorter).takeProject},
		{(*file).isPackageMeta, refuseWith(errPackageMeta)},
		{begins(rpkg.Sniff), refuse(fault.ErrUsage, "it is a Glacier package, but the game ignores it under this name",
			"If it is a mod, rename it so that it ends in .rpkg, under a name that no other file has.")},
		{begins(pak.Sniff), refuse(fault.ErrUsage, "it is a C4 pack, but the engine ignores it under this name",
			"If it is a mod, rename it so that it ends in .pak, under a name that no other file has.")},
		{(*file).isPackedMod, (*sorter).takePacked},
		{begins(typetable.Sniff), (*sorter).takeTypeTable},
		{(*file).isConfig, (*sorter).takeConfig},
		{(*file).isManifest, refuse(fault.ErrUsage, "it is the manifest of a Simple Mod Framework mod, "+
			"and cannot be used by itself", "Open the mod's whole folder or archive.")},
		{(*file).isSheet, (*sorter).takeSheet},
		{(*file).isOtherWorkbook, refuseWith(sheets.ErrOtherWorkbook)},
		{signed(signature.RAR), refuse(fault.ErrUnsupported, "it is a RAR archive", unpackIt)},
		{signed(signature.Zip), refuse(fault.ErrUsage, "it is a ZIP archive under another name",
			"If it is a mod, rename it so that it ends in .zip.")},
		{begins(labels.Sniff), (*sorter).takeLabels},
		{(*file).isList, (*sorter).takeList},
		{(*file).isDefinition, (*sorter).takeDefinition},
		{(*file).isGameText, (*sorter).takeGameText},
		{endsIn("meta"), refuse(fault.ErrUsage, "it is a resource's side file, which is of no use by itself",
			"Open it together with its resource.")},
		{endsIn("wem"), refuse(fault.ErrUsage, "it is a sound, and its name does not say which one it replaces",
			"Choose that sound and drop the file on it, or name the file by the sound's RRID.")},
		{(*file).isMisnamedResource, refuse(fault.ErrFormat, "not a kind of file that Packice reads under this name",
			"If it is a resource, name it by its RRID and type, as in 00962CB9FEA57C86.LOCR.")},
		{always[*file], (*sorter).refuseFile},
	}
}

// folderKinds lists what a folder or an archive can be, in the same way.
func folderKinds() []kind[*survey] {
	return []kind[*survey]{
		{(*survey).isCollection, (*sorter).takeCollection},
		{(*survey).isGlacier, (*sorter).takePackages},
		{(*survey).isSheets, (*sorter).takeSheets},
		{(*survey).isResources, (*sorter).takeResources},
		{(*survey).isC4, (*sorter).takeData},
		{(*survey).isList, (*sorter).takeListFolder},
		{always[*survey], (*sorter).refuseFolder},
	}
}

func always[T any](T) bool { return true }

func takeFirst[T any](ctx context.Context, s *sorter, kinds []kind[T], thing T) error {
	for _, k := range kinds {
		if k.matches(thing) {
			return k.take(s, ctx, thing)
		}
	}
	return nil
}
