package finding

// Code names a kind of finding. Scripts and links rely on it, so it never changes.
type Code string

// Every kind of finding.
const (
	// PatchAboveLevel means that a patch's number is above its partition's level, so it never loads.
	PatchAboveLevel Code = "patch-above-level"
	// PackageUndeclared means that the definition has no partition for a package.
	PackageUndeclared Code = "package-undeclared"
	// PackageDamaged means that a package cannot be read.
	PackageDamaged Code = "package-damaged"
	// PackageNameUnknown means that the game never asks for a file of this name.
	PackageNameUnknown Code = "package-name-unknown"
	// BaseMissing means that a partition's patches were opened without its base.
	BaseMissing Code = "base-missing"
	// DefinitionMissing means that packages were opened without their definition.
	DefinitionMissing Code = "definition-missing"
	// ReferenceUnreachable means that a reference exists only where its partition cannot see.
	ReferenceUnreachable Code = "reference-unreachable"
	// ReferenceMissing means that a reference exists nowhere.
	ReferenceMissing Code = "reference-missing"
	// ReferenceEarlierDLC means that a reference exists only in an earlier dlc.
	ReferenceEarlierDLC Code = "reference-earlier-dlc"
	// DeletesNeeded means that a mod deletes what a loaded resource refers to.
	DeletesNeeded Code = "deletes-needed"
	// DeletesInherited means that a deletion names an ID that only an ancestor holds.
	DeletesInherited Code = "deletes-inherited"
	// WrongPartition means that a mod's resource would override something only in another partition.
	WrongPartition Code = "wrong-partition"
	// OverridesNothing means that none of a mod's IDs is in the game.
	OverridesNothing Code = "overrides-nothing"
	// HeaderNameMismatch means that a header's chunk or patch number disagrees with the file's name.
	HeaderNameMismatch Code = "header-name-mismatch"
	// TableSizeWrong means that a header misstates the size of a table.
	TableSizeWrong Code = "table-size-wrong"
	// PatchGap means that a patch number is skipped in a game that needs every one.
	PatchGap Code = "patch-gap"
	// DuplicateID means that an ID repeats within a package.
	DuplicateID Code = "duplicate-id"
	// ChecksumMismatch means that encrypted text does not match its checksum.
	ChecksumMismatch Code = "checksum-mismatch"
	// ParentUnknown means that a partition's parent is not declared.
	ParentUnknown Code = "parent-unknown"
	// ParentCycle means that a partition is its own ancestor.
	ParentCycle Code = "parent-cycle"
	// PartitionDuplicate means that two partitions share a name.
	PartitionDuplicate Code = "partition-duplicate"
	// RootMalformed means that a root is not a Resource ID.
	RootMalformed Code = "root-malformed"
	// RootPlatformTag means that a root carries a platform tag.
	RootPlatformTag Code = "root-platform-tag"
	// RootMissing means that an installed partition lacks one of its roots.
	RootMissing Code = "root-missing"
	// LineUnknown means that a line of the definition is not understood.
	LineUnknown Code = "line-unknown"
	// PakOrderAmbiguous means that a C4 winner rests on an unstated order of packs.
	PakOrderAmbiguous Code = "pak-order-ambiguous"
	// FolderOrderUnknown means that a C4 winner rests on an unstated order of folders.
	FolderOrderUnknown Code = "folder-order-unknown"
	// FolderShadowed means that a C4 pack hides a loose file.
	FolderShadowed Code = "folder-shadowed"
	// FileIgnored means that a top-level file in a C4 Data folder is no pack.
	FileIgnored Code = "file-ignored"
	// NameTaken means that a file being built has the name of one that the game has.
	NameTaken Code = "name-taken"
	// EntityPairMismatch means that a winning TEMP and its winning TBLU differ in their number of entities.
	EntityPairMismatch Code = "entity-pair-mismatch"
	// ResourceFormat means that a mod's resource is plainly another kind of file than its type needs.
	ResourceFormat Code = "resource-format"
	// PackageMisplaced means that a package or definition lies just above or below the folder that the game reads.
	PackageMisplaced Code = "package-misplaced"
	// FormatOtherGame means that a package's version or layout, or the definition's key, is not one that this game
	// reads.
	FormatOtherGame Code = "format-other-game"
	// ModRequirement means that a mod that another needs is absent, off or of the wrong version.
	ModRequirement Code = "mod-requirement"
	// ModIncompatible means that a mod is on beside one that it cannot be used with.
	ModIncompatible Code = "mod-incompatible"
	// ModUnreadable means that a mod's manifest, file or folder cannot be read.
	ModUnreadable Code = "mod-unreadable"
	// ModStopsDeploy means that the framework would stop on a mod, so that no mod at all is deployed.
	ModStopsDeploy Code = "mod-stops-deploy"
	// ModNoEffect means that a mod is on, and changes nothing.
	ModNoEffect Code = "mod-no-effect"
	// ModMisplaced means that a mod in the framework's Mods folder is too deep, still packed, or a loose package.
	ModMisplaced Code = "mod-misplaced"
	// ModDuplicate means that two folders hold mods with one ID.
	ModDuplicate Code = "mod-duplicate"
	// ModDeletedByDeploy means that a patch that was installed by hand has a number that the framework deletes.
	ModDeletedByDeploy Code = "mod-deleted-by-deploy"
	// ModLoses means that one mod undoes some of another.
	ModLoses Code = "mod-loses"
	// ModEditSkipped means that the framework would pass over one of a mod's edits, and go on.
	ModEditSkipped Code = "mod-edit-skipped"
	// ModEntityCycle means that a mod leaves an entity as its own parent, or its parent's.
	ModEntityCycle Code = "mod-entity-cycle"
	// ModOutdated means that a package mod's copy lacks strings or items that a game update has added.
	ModOutdated Code = "mod-outdated"
	// ModOrder means that the order breaks a mod's loadBefore or loadAfter.
	ModOrder Code = "mod-order"
	// ModFileIgnored means that a file looks like content, and is named so that it does nothing.
	ModFileIgnored Code = "mod-file-ignored"
	// ModNotDeployed means that the game's folder does not hold what the mods would write.
	ModNotDeployed Code = "mod-not-deployed"
	// ModDisabled means that a mod is off, or all its options are.
	ModDisabled Code = "mod-disabled"
	// ModScript means that a mod has a script, whose effect is unknown.
	ModScript Code = "mod-script"
	// MarkupChanged means that a translation loses or alters its source's markup.
	MarkupChanged Code = "markup-changed"
	// SourceChanged means that the game's text is no longer what was translated.
	SourceChanged Code = "source-changed"
	// StringUnknown means that the game has no string for a translation.
	StringUnknown Code = "string-unknown"
	// StringNew means that the game has a string that the translation has not seen.
	StringNew Code = "string-new"
	// RowsDisagree means that a sheet translates one string in two ways.
	RowsDisagree Code = "rows-disagree"
	// RowSkipped means that a sheet's row is damaged, or is marked as unfinished.
	RowSkipped Code = "row-skipped"
	// ScriptMissing means that a translation uses a script that the game's own text never does.
	ScriptMissing Code = "script-missing"
	// RightToLeft means that a translation uses a script that the engine does not lay out.
	RightToLeft Code = "right-to-left"
	// TranslationInstalled means that the open game has an earlier build of the translation in it.
	TranslationInstalled Code = "translation-installed"
	// LinesDropped means that a translation's patches were made from a mod's copy which lacks some of the game's lines.
	LinesDropped Code = "lines-dropped"
	// TextUnreadable means that the strings of a resource cannot be read.
	TextUnreadable Code = "text-unreadable"
	// EditFailed means that a build lacks one of its edits, or has an outdated copy of a file.
	EditFailed Code = "edit-failed"
	// TexturePairMismatch means that a build would leave a TEXT with a TEXD that was made for another.
	TexturePairMismatch Code = "texture-pair-mismatch"
	// SoundUnmatched means that a .wem is left out of a build, because its name matches none of the game's sounds.
	SoundUnmatched Code = "sound-unmatched"
	// SoundCodec means that a new sound has another codec than the one that it replaces.
	SoundCodec Code = "sound-codec"
	// SoundMarkers means that a new sound lacks the markers that the old one had.
	SoundMarkers Code = "sound-markers"
	// SoundChannels means that a new sound has another number of channels than the old one.
	SoundChannels Code = "sound-channels"
	// SoundLength means that a new sound is longer or shorter than the old one.
	SoundLength Code = "sound-length"
)

var catalogue = [...]struct {
	code     Code
	severity Severity
}{
	{PatchAboveLevel, Error},
	{PackageUndeclared, Error},
	{PackageDamaged, Error},
	{PackageNameUnknown, Warning},
	{PackageMisplaced, Warning},
	{FormatOtherGame, Warning},
	{BaseMissing, Note},
	{DefinitionMissing, Note},
	{ReferenceUnreachable, Error},
	{ReferenceMissing, Error},
	{ReferenceEarlierDLC, Note},
	{DeletesNeeded, Error},
	{DeletesInherited, Note},
	{WrongPartition, Warning},
	{OverridesNothing, Note},
	{HeaderNameMismatch, Warning},
	{TableSizeWrong, Warning},
	{PatchGap, Warning},
	{DuplicateID, Note},
	{ChecksumMismatch, Error},
	{ParentUnknown, Error},
	{ParentCycle, Error},
	{PartitionDuplicate, Error},
	{RootMalformed, Warning},
	{RootPlatformTag, Warning},
	{RootMissing, Warning},
	{LineUnknown, Warning},
	{ModRequirement, Error},
	{ModIncompatible, Error},
	{ModStopsDeploy, Error},
	{ModUnreadable, Error},
	{ModEntityCycle, Error},
	{ModMisplaced, Warning},
	{ModDuplicate, Warning},
	{ModDeletedByDeploy, Warning},
	{ModNoEffect, Warning},
	{ModEditSkipped, Warning},
	{ModLoses, Warning},
	{ModOrder, Warning},
	{ModFileIgnored, Warning},
	{ModNotDeployed, Warning},
	{ModOutdated, Warning},
	{ModDisabled, Note},
	{ModScript, Note},
	{PakOrderAmbiguous, Warning},
	{FolderOrderUnknown, Warning},
	{FolderShadowed, Warning},
	{FileIgnored, Note},
	{NameTaken, Error},
	{EntityPairMismatch, Error},
	{ResourceFormat, Error},
	{MarkupChanged, Warning},
	{SourceChanged, Warning},
	{StringUnknown, Warning},
	{StringNew, Note},
	{RowsDisagree, Warning},
	{RowSkipped, Warning},
	{ScriptMissing, Warning},
	{RightToLeft, Warning},
	{TranslationInstalled, Note},
	{LinesDropped, Error},
	{TextUnreadable, Warning},
	{EditFailed, Error},
	{TexturePairMismatch, Error},
	{SoundUnmatched, Warning},
	{SoundCodec, Warning},
	{SoundMarkers, Warning},
	{SoundChannels, Warning},
	{SoundLength, Warning},
}

// Codes returns every code, in the order that the documentation lists them.
func Codes() []Code {
	codes := make([]Code, len(catalogue))
	for i, entry := range catalogue {
		codes[i] = entry.code
	}
	return codes
}

// Severity returns how serious findings of this kind are. An unknown code is
// an Error, so that it is never overlooked.
func (c Code) Severity() Severity {
	for _, entry := range catalogue {
		if entry.code == c {
			return entry.severity
		}
	}
	return Error
}
