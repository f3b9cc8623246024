package texture

// bc7Shape divides a block among two or three subsets.
type bc7Shape struct {
	// subsets has two bits for each pixel, the first pixel's lowest.
	subsets uint32
	anchors anchors
}

// anchors are the pixels, after the first and in order, whose indices are stored one bit short.
type anchors [2]uint8

// bc7Shapes are the format's partitions into two subsets, then into three.
var bc7Shapes = [2][64]bc7Shape{
	{
		{0x50505050, anchors{15}}, {0x40404040, anchors{15}}, {0x54545454, anchors{15}}, {0x54505040, anchors{15}},
		{0x50404000, anchors{15}}, {0x55545450, anchors{15}}, {0x55545040, anchors{15}}, {0x54504000, anchors{15}},
		{0x50400000, anchors{15}}, {0x55555450, anchors{15}}, {0x55544000, anchors{15}}, {0x54400000, anchors{15}},
		{0x55555440, anchors{15}}, {0x55550000, anchors{15}}, {0x55555500, anchors{15}}, {0x55000000, anchors{15}},
		{0x55150100, anchors{15}}, {0x00004054, anchors{2}}, {0x15010000, anchors{8}}, {0x00405054, anchors{2}},
		{0x00004050, anchors{2}}, {0x15050100, anchors{8}}, {0x05010000, anchors{8}}, {0x40505054, anchors{15}},
		{0x00404050, anchors{2}}, {0x05010100, anchors{8}}, {0x14141414, anchors{2}}, {0x05141450, anchors{2}},
		{0x01155440, anchors{8}}, {0x00555500, anchors{8}}, {0x15014054, anchors{2}}, {0x05414150, anchors{2}},
		{0x44444444, anchors{15}}, {0x55005500, anchors{15}}, {0x11441144, anchors{6}}, {0x05055050, anchors{8}},
		{0x05500550, anchors{2}}, {0x11114444, anchors{8}}, {0x41144114, anchors{15}}, {0x44111144, anchors{15}},
		{0x15055054, anchors{2}}, {0x01055040, anchors{8}}, {0x05041050, anchors{2}}, {0x05455150, anchors{2}},
		{0x14414114, anchors{2}}, {0x50050550, anchors{15}}, {0x41411414, anchors{15}}, {0x00141400, anchors{6}},
		{0x00041504, anchors{6}}, {0x00105410, anchors{2}}, {0x10541000, anchors{6}}, {0x04150400, anchors{8}},
		{0x50410514, anchors{15}}, {0x41051450, anchors{15}}, {0x05415014, anchors{2}}, {0x14054150, anchors{2}},
		{0x41050514, anchors{15}}, {0x41505014, anchors{15}}, {0x40011554, anchors{15}}, {0x54150140, anchors{15}},
		{0x50505500, anchors{15}}, {0x00555050, anchors{2}}, {0x15151010, anchors{2}}, {0x54540404, anchors{15}},
	},
	{
		{0xAA685050, anchors{3, 15}}, {0x6A5A5040, anchors{3, 8}}, {0x5A5A4200, anchors{8, 15}},
		{0x5450A0A8, anchors{3, 15}},
		{0xA5A50000, anchors{8, 15}}, {0xA0A05050, anchors{3, 15}}, {0x5555A0A0, anchors{3, 15}},
		{0x5A5A5050, anchors{8, 15}},
		{0xAA550000, anchors{8, 15}}, {0xAA555500, anchors{8, 15}}, {0xAAAA5500, anchors{6, 15}},
		{0x90909090, anchors{6, 15}},
		{0x94949494, anchors{6, 15}}, {0xA4A4A4A4, anchors{5, 15}}, {0xA9A59450, anchors{3, 15}},
		{0x2A0A4250, anchors{3, 8}},
		{0xA5945040, anchors{3, 15}}, {0x0A425054, anchors{3, 8}}, {0xA5A5A500, anchors{8, 15}},
		{0x55A0A0A0, anchors{3, 15}},
		{0xA8A85454, anchors{3, 15}}, {0x6A6A4040, anchors{3, 8}}, {0xA4A45000, anchors{6, 15}},
		{0x1A1A0500, anchors{8, 10}},
		{0x0050A4A4, anchors{3, 5}}, {0xAAA59090, anchors{8, 15}}, {0x14696914, anchors{6, 8}},
		{0x69691400, anchors{6, 10}},
		{0xA08585A0, anchors{8, 15}}, {0xAA821414, anchors{5, 15}}, {0x50A4A450, anchors{10, 15}},
		{0x6A5A0200, anchors{8, 15}},
		{0xA9A58000, anchors{8, 15}}, {0x5090A0A8, anchors{3, 15}}, {0xA8A09050, anchors{3, 15}},
		{0x24242424, anchors{5, 10}},
		{0x00AA5500, anchors{6, 10}}, {0x24924924, anchors{8, 10}}, {0x24499224, anchors{8, 9}},
		{0x50A50A50, anchors{10, 15}},
		{0x500AA550, anchors{6, 15}}, {0xAAAA4444, anchors{3, 15}}, {0x66660000, anchors{8, 15}},
		{0xA5A0A5A0, anchors{5, 15}},
		{0x50A050A0, anchors{3, 15}}, {0x69286928, anchors{6, 15}}, {0x44AAAA44, anchors{6, 15}},
		{0x66666600, anchors{8, 15}},
		{0xAA444444, anchors{3, 15}}, {0x54A854A8, anchors{3, 15}}, {0x95809580, anchors{5, 15}},
		{0x96969600, anchors{5, 15}},
		{0xA85454A8, anchors{5, 15}}, {0x80959580, anchors{8, 15}}, {0xAA141414, anchors{5, 15}},
		{0x96960000, anchors{10, 15}},
		{0xAAAA1414, anchors{5, 15}}, {0xA05050A0, anchors{10, 15}}, {0xA0A5A5A0, anchors{8, 15}},
		{0x96000000, anchors{13, 15}},
		{0x40804080, anchors{3, 15}}, {0xA9A8A9A8, anchors{12, 15}}, {0xAAAAAA44, anchors{3, 15}},
		{0x2A4A5254, anchors{3, 8}},
	},
}
