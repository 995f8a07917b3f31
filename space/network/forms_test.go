package network_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rank "gonum.org/v1/gonum/graph/network"

	"github.com/tactus/tactus/space/network"
)

type options = network.EdgeListOptions

// typed takes ⏎ for a line end and ⇥ for a tab.
var typed = strings.NewReplacer("⏎", "\n", "⇥", "\t").Replace

// reads checks that each list gives the nodes and edges that it is filed under.
func reads(t *testing.T, opts options, lists map[string][]string) {
	t.Helper()
	for want, texts := range lists {
		for _, text := range texts {
			if _, _, err := network.ReadEdgeList(strings.NewReader(typed(text)), opts); assert.NoError(t, err, text) {
				assert.Equal(t, want, listed(t, typed(text), opts), text)
			}
		}
	}
}

// refuses checks that each list gives the error that it is filed under.
func refuses(t *testing.T, opts options, lists map[string][]string) {
	t.Helper()
	for want, texts := range lists {
		for _, text := range texts {
			_, _, err := network.ReadEdgeList(strings.NewReader(typed(text)), opts)
			assert.ErrorContains(t, err, want, text)
		}
	}
}

func TestUnderAHeaderAHashIsText(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"ann|#go|#ecs 0-1:1 1-2:1": {
			"Source,Target⏎ann,#go⏎#go,#ecs", "source target⏎ann #go⏎# a note⏎#go #ecs #note",
			"# by hand, 2024⏎from⇥to⏎#note⏎ann⇥#go⏎# 5\" of rain⇥⏎#go⇥#ecs", ",from,to⏎,ann,#go⏎,#go,#ecs⏎\"# a, b\",,",
		},
		"Depot|Store # 12|Store # 13 0-1:30 0-2:45": {
			"from,to,weight⏎Depot,Store # 12,30⏎Depot,Store # 13,45",
			`from,to,weight⏎"Depot","Store # 12",30⏎"Depot","Store # 13",45 # far, too`,
			"Depot,Store # 12,30⏎Depot,Store # 13,45", `Depot "Store # 12" 30⏎Depot "Store # 13" 45`,
		},
		"Store # 12|Depot|Store # 13 0-1:1 1-2:1": {"Store # 12,Depot⏎Depot,Store # 13", "from;to⏎Store # 12;Depot⏎Depot;Store # 13"},
		"# 1|# b|% c 0-1:1 0-2:1 1-2:1":           {"from,to⏎# 1,# b⏎# b,% c⏎% c,# 1⏎% note"},
	})
	refuses(t, options{}, map[string][]string{
		"could be a comment or an edge":     {"from,to⏎a,b⏎# then, later"},
		"an edge needs two nodes":           {"from,to⏎a,b⏎#go,"},
		`line 2 starts with the node "#go"`: {"ann #go⏎#go #ecs"},
	})
}

func TestASpreadsheetsErrorIsNoNode(t *testing.T) {
	refuses(t, options{}, map[string][]string{
		`line 3, "#N/A,c": the node "#N/A" is a spreadsheet's error`: {"from,to⏎a,b⏎#N/A,c", "a,b⏎b,c⏎#N/A,c"},
		"is a spreadsheet's error":                                   {"from,to⏎c,#REF!", "#DIV/0! c", "von;nach⏎#NV;c", "from to⏎a #NAME?"},
		`the weight "#N/A" is not a number`:                          {"a b #N/A", "from,to,weight⏎a,b,#N/A"},
		`line 3 has "NA" for a node`:                                 {"from,to⏎1,2⏎NA,3⏎3,1"},
	})
	reads(t, options{}, map[string][]string{"#AI|NA 0-1:1": {"from,to⏎#AI,NA"}})
}

func TestQuotesAreThoseOfCSV(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"a|b 0-1:2": {
			"from,to,label,weight⏎a,b,\"one⏎c,d\",2", "label;from;to;weight⏎\"x # {}⏎⏎# y;\"\"z\"\"\";a;b;2",
			`from,to,weight,label⏎a,b,2,"see {x}"`, `from,to,label,weight⏎a,b,5" disk,2`, `"a" , "b" , 2`,
			"from,to,\"a⏎label\",weight⏎a,b,Gr\xF6\xDFe,2", `"from" "to" "weight"⏎"1" "a" "b" 2`,
		},
		`5"|b|"Al" Y|"x 0-1:1 2-3:1`: {`5",b⏎"Al" Y,"x`},
		"(0, 0)|(1, 0) 0-1:1":        {"from,to⏎(0, 0),(1, 0)", `"(0, 0)","(1, 0)"`},
	})
	refuses(t, options{}, map[string][]string{"a quote is out of place": {"from,to,label⏎a,b,\"open⏎c,d,x"}})
}

func TestTabsPartNamesWithSpaces(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"Ann Lee|12|Bo Chen 0-1:1 1-2:1":  {"Ann Lee⇥12⏎Bo Chen⇥12", "Ann Lee⇥12⇥{}⏎Bo Chen⇥12⇥{}", "Ann Lee|12⏎Bo Chen|12"},
		"Ann Lee|12|Lee Chen 0-1:1 1-2:1": {"Ann Lee⇥12⏎Lee Chen⇥12"},
		"1|2|Ann Lee 0-1:3 0-2:4":         {"1⇥2⇥3⏎Ann Lee⇥1⇥4"},
		"Evelyn Jones|E1 0-1:1":           {"Evelyn Jones⇥E1"},
		"1|2|3 0-1:4 1-2:5":               {"1 2⇥4⏎2 3⇥5"},
		"a|b|c 0-1:4 1-2:5":               {"a b⇥4⏎b c⇥5", "a b 4⏎b⇥c⇥5"},
		"Ann|Bo 0-1:0.5":                  {"Ann Bo⇥0.5"},
		"e\u0301|b|c 0-1:1 0-2:1":         {"e\u0301 b⏎\u00E9 c"},
		"a\u00A0b|c 0-1:1":                {"a\u00A0b c"},
	})
}

func TestAWholeNumberIsOneNodeHoweverItIsWritten(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"1|2|3 0-1:1 0-2:1 1-2:1": {
			"from,to⏎1,2.0⏎2,3.0⏎3,1.0", "from;to⏎1;2,0⏎2;3,0⏎3;1,0", "1 2.00e+00⏎2 3⏎3.0 1", "1 2.000⏎2 3.000⏎3 1.000",
		},
		"7|100000 0-1:1":              {"1e+05 7⏎7 100000", "1.00E+05 7⏎7 1e5"},
		"ann|100000|bo 0-1:1 1-2:1":   {"ann 1e+05⏎bo 100000"},
		"1.0|2.0 0-1:1":               {"1.0 2.0"},
		"007|7 0-1:1":                 {"007 7"},
		"7|1e3 0-1:1":                 {"7 1e3"},
		"1|1.0|1.1|1.10 0-1:1 2-3:1":  {"1 1.0⏎1.1 1.10"},
		"1e5|a3f|100000 0-1:1 1-2:1":  {"1e5 a3f⏎a3f 100000"},
		"1|123456789012345678 0-1:1":  {"123456789012345678 1"},
		"1|1000000000000 0-1:1 1-1:1": {"1e+12 1⏎1000000000000 1e+12"},
	})
	refuses(t, options{}, map[string][]string{
		"looks rounded": {"from,to⏎1.23457E+17,2", "2;1,2E+17", "1E+12 2", "1.2345678901234568e+17 2", "123456789012345680.0 2", "1.23457e+06 a"},
	})
}

func TestTheUsualHeadersAreKnown(t *testing.T) {
	var numbered, named []string
	for _, header := range strings.Fields("Source,Destination origin,dest node_1,node_2 id_1,id_2 V1,V2 src,dst source_id,target_id FromNodeId,ToNodeId Sender,Receiver") {
		numbered = append(numbered, header+"⏎0,1⏎"+header+"⏎1,2", strings.ReplaceAll(header+"⏎0,1⏎1,2", ",", " "))
		named = append(named, header+"⏎a,b⏎b,c", header+",kind⏎a,b,x⏎b,c,y")
	}
	reads(t, options{}, map[string][]string{
		"0|1|2 0-1:1 1-2:1":                numbered,
		"a|b|c 0-1:1 1-2:1":                append(named, "from to kind⏎a b⏎b c x", "from,to # edges⏎a,b⏎b,c", "source_id,source,target⏎7,a,b⏎8,b,c"),
		"node_1|node_2|node_3 0-1:1 1-2:1": {"node_1,node_2⏎node_2,node_3"},
		"start|end 0-1:1":                  {"start,end"},
		"a|b|from|to 0-1:1 2-3:1":          {"a b⏎from to", "a,b⏎⏎from,to"},
	})
	refuses(t, options{}, map[string][]string{
		"lacks a column of nodes":      {"target,weight⏎a,2"},
		"starts a second table":        {"from,to⏎a,b⏎to,from⏎c,d"},
		`two columns are named "from"`: {"from,to,from⏎a,b,c"},
	})
}

func TestNetworkxListsAreReadWithAnySeparator(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"0|1 0-1:1": {
			"0|1|{}", "0|1", "0 | 1", "0:1:{}", "0, 1, {}", "0 1 #note", "0,1 #note", "0 1#note", "0 1 #a, b", "0 1 {} # \"note",
			"0 1 {'old': {'weight': 9}}", `0 1 {'note': "it's, 'weight': 9", 'max_weight': 9}`,
		},
		"0|1 0-1:2": {
			"0|1|2", "0|1|{'weight': 2}", "0 1 2 #note", "0 1 {'old': {'weight': 9}, 'weight': 2}", "0 1 {'weight': 2, 'old': [1, {'weight': 9}]}",
			`0,1,"{""a"": 1, ""weight"": 2}"`, `0 1 {"weight": 2}`, "0 1 {u'weight': 2}", "source,target,data⏎0,1,{'a': 1, 'weight': 2}",
		},
		"a|b 0-1:1":       {"a b #x, y", "a,b # x, y", `"a","b" #x`},
		"sp|1|sp|2 0-1:1": {"sp|1 sp|2"},
		"tp53|sp|2 0-1:1": {"tp53 sp|2"},
		"a|{b} 0-1:2":     {"a;{b};2"},
	})
}

func TestMatrixMarketIsRead(t *testing.T) {
	const entries = "4 4 2⏎2 1⏎3 2"
	reads(t, options{}, map[string][]string{
		"1|2|3|4 0-1:1 1-2:1": {
			"%%MatrixMarket matrix coordinate pattern symmetric⏎" + strings.Repeat("%-- a comment⏎", 200) + entries,
			"%MatrixMarket matrix coordinate pattern symmetric ⏎" + entries, "# MatrixMarket matrix coordinate pattern general⏎" + entries,
			entries, "%made by hand⏎" + entries, "4 4 2⏎2 1 1⏎3 2 1.0",
		},
		"left 1|left 2|right 1|right 2|right 3 0-2:0.5 1-4:2": {"%%MatrixMarket matrix coordinate real general⏎2 3 2⏎1 1 .5⏎2 3 2"},
		"1|2|3 0-1:1 1-1:2 1-2:1":                             {"2 2 2⏎1 2⏎2 3"},
		"1|2|3 0-1:5 1-2:1":                                   {"2 3 1⏎1 2 5"},
		"1|2 0-1:5 1-1:1":                                     {"2,2,1⏎1,2,5"},
	})
	reads(t, options{Directed: true}, map[string][]string{
		"1|2 0-1:3 1-0:3 1-1:4": {"%%MatrixMarket matrix coordinate integer symmetric⏎2 2 2⏎2 1 3⏎2 2 4"},
		"1|2 1-0:3":             {"%%MatrixMarket matrix coordinate integer general⏎2 2 1⏎2 1 3"},
	})
	reads(t, options{Unweighted: true}, map[string][]string{"1|2|3|4 0-1:1 1-2:1": {entries}})
	refuses(t, options{}, map[string][]string{
		"line 2 promises 3 entries, and 1 follow": {"%%MatrixMarket matrix coordinate pattern general⏎4 4 3⏎1 2"},
		"line 3 lies outside the matrix":          {"%%MatrixMarket matrix coordinate pattern general⏎4 4 1⏎0 2"},
		"another format":                          {"%%MatrixMarket matrix array real general⏎1 1⏎5"},
		"of which 12 follow":                      {"34 34 78⏎" + strings.Repeat("1 2⏎", 12)},
	})
}

func TestTheSidesOfABipartiteListAreDifferentNodes(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"left 1|left 2|right 1|right 3 0-2:1 0-3:1 1-2:1": {"% bip unweighted⏎% 3 2 3⏎2 1⏎1 3 ⏎1 1", "%bip positive⏎2⇥1⇥1⇥99⏎1⇥3⇥1⇥99⏎1⇥1⇥1⇥99"},
		"1|2 0-1:1": {"% sym unweighted⏎1 2", "% bipolar cells⏎1 2"},
	})
	refuses(t, options{Nodes: 9}, map[string][]string{"leave out Nodes": {"% bip unweighted⏎1 1"}})
}

func TestTitlesAndNumbersAreThoseOfAGridFile(t *testing.T) {
	reads(t, options{}, map[string][]string{
		"a|b|c 0-1:1200.75 1-2:1250": {
			"Roads from A to B⏎⏎from;to;weight⏎a;b;1.200,75⏎b;c;1.250", "sep=;⏎a;b;1.200,75⏎b;c;1250", "sep=;⏎from;to;weight⏎a;b;1200,75⏎b;c;1 250",
			`Roads, 2024⏎from,to,weight⏎a,b,"1,200.75"⏎b,c,"1,250"`,
		},
		"a|b|c 0-1:1.25 1-2:10": {"a⇥b⇥1.250⏎b⇥c⇥10.000", "a;b;1,250⏎b;c;10,0"},
		"a|b 0-1:1":             {"My network⏎from,to⏎a,b", "Graph⏎from to⏎a b", "Roads, 2024⏎from,to⏎a,b", "My network⏎from to⏎a b", "Roads,,⏎from,to,⏎a,b,"},
	})
	refuses(t, options{}, map[string][]string{
		"may be an edge, or a title":  {"My network⏎from to⏎Ann Bo"},
		"but the header is on line 2": {"a,b,1⏎from,to,weight⏎b,c,2"},
		"could be 1.250 or 1250":      {"a;b;0,5⏎b;c;0.5⏎c;d;1,250"},
	})
}

func TestOptionsNameTheColumns(t *testing.T) {
	reads(t, options{From: "Ego", To: "alter ego", Weight: "km", Directed: true}, map[string][]string{
		"a|b 0-1:2": {"weight,alter_ego,ego,KM⏎9,b,a,2", "Title⏎ego;alter ego;km⏎a;b;2", "# Nodes: 2⏎# ego⇥alter_ego⇥km⏎a⇥b⇥2"},
	})
	reads(t, options{Weight: "km"}, map[string][]string{"a|b 0-1:2": {"from,to,weight,km⏎a,b,9,2", "a b {'weight': 9, 'km': 2}"}})
	reads(t, options{From: "2019", To: "2020"}, map[string][]string{"a|b 0-1:1": {"2019,2020⏎a,b"}})
	reads(t, options{Unweighted: true}, map[string][]string{
		"a|b 0-1:1": {"a b 20⏎b a 40", "a b 2024-01-01 10:00 work", "from,to,weight⏎a,b,NA⏎a,b,3", "a b {'weight': 2}", "a,b,\"x⏎c,d\""},
	})
	refuses(t, options{From: "ego", To: "alter"}, map[string][]string{`no header with the columns ["ego" "alter"]`: {"from,to⏎a,b", "ego,b"}})
	refuses(t, options{Weight: "km"}, map[string][]string{`"km"`: {"from,to⏎a,b", "a b 2", "a b {'weight': 2}"}})
	refuses(t, options{From: "to"}, map[string][]string{"different columns": {"from,to⏎a,b"}})
	refuses(t, options{Unweighted: true}, map[string][]string{"may be a header": {"ego alter time⏎a b 20"}})
	refuses(t, options{Weight: "km", Unweighted: true}, map[string][]string{"leave one out": {"a b"}})
}

func TestWhatTheOptionsLeaveUnusedIsWarnedOfOnce(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	const gephi, minutes = "Source,Target,Type,Id⏎a,b,Directed,0⏎b,c,Directed,1", "from,to,minutes⏎a,b,5⏎b,c,"
	for _, c := range []struct {
		text string
		opts options
		want string
	}{
		{gephi, options{}, "set EdgeListOptions.Directed"},
		{"% asym unweighted⏎1 2", options{}, "set EdgeListOptions.Directed"},
		{minutes, options{}, `set EdgeListOptions.Weight to it, or set Unweighted" column=minutes`},
		{gephi, options{Directed: true}, ""},
		{minutes, options{Weight: "minutes"}, ""},
		{minutes, options{Unweighted: true}, ""},
		{",from,to,kind,label⏎0,a,b,1,⏎1,b,c,work,", options{}, ""},
	} {
		var log strings.Builder
		slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
		listed(t, typed(c.text), c.opts)
		assert.Contains(t, log.String(), c.want)
		assert.Equal(t, min(len(c.want), 1), strings.Count(log.String(), "\n"), c.text)
	}
}

func TestASelfLoopHasItsWeight(t *testing.T) {
	for _, directed := range []bool{false, true} {
		g, _, err := network.ReadEdgeList(strings.NewReader("0 0 5\n0 1 1\n1 0 1"), options{Directed: directed})
		require.NoError(t, err)
		assert.Equal(t, "5 true", fmt.Sprint(g.Weight(0, 0)))
		assert.Equal(t, "0 true", fmt.Sprint(g.Weight(1, 1)))
		if g, ok := g.(*network.DirectedGraph); ok {
			// Node 1 gets its half of the jumps, and a sixth of what node 0 passes on.
			assert.InDelta(t, (0.075+0.85/6)/(1+0.85/6), rank.PageRank(g, 0.85, 1e-9)[1], 1e-6)
		}
	}
}

func FuzzReadEdgeList(f *testing.F) {
	for _, seed := range []string{"a b {'weight': 1} #x", "T\nfrom,to,weight\n\"a\nb\",(1, 2),3 # c", "% bip x\n1 1", "2 2 1\n1 2", "sep=;\n1;2.0;1,250"} {
		f.Add(seed, false, "")
	}
	f.Fuzz(func(t *testing.T, text string, unweighted bool, from string) {
		g, names, err := network.ReadEdgeList(strings.NewReader(text), options{Unweighted: unweighted, From: from})
		if err == nil {
			require.Len(t, names, g.Nodes().Len())
		}
	})
}
