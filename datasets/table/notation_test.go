package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// generate returns the cells that spell gives for 0, 1, ... count-1.
func generate(count int, spell func(i int) string) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = spell(i)
	}
	return texts
}

func wantValues(t rapid.TB, table *Table, kind Kind, want ...float64) {
	t.Helper()
	c := table.Columns[0]
	if c.Kind != kind || c.Fault != nil {
		t.Errorf("the column of %q is a %s with fault %v", c.Spelling(0), c.Kind, c.Fault)
	} else if got := c.Numbers(Range(0, len(want))); !slices.EqualFunc(got, want, sameBits) {
		t.Errorf("the column of %q is %v, want %v", c.Spelling(0), got, want)
	}
}

func wantFault(t *testing.T, table *Table, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if c := table.Columns[0]; c.Fault == nil || !strings.Contains(c.Fault.Error(), part) {
			t.Errorf("the column of %q has the fault %v, want %q", c.Spelling(0), c.Fault, part)
		}
	}
}

// later reads cells as a file for a model that was trained on others.
func later(t *testing.T, trained *Table, separator, joined string) *Table {
	return build(t, Rules{Fields: []Field{trained.Columns[0].Later()}, Separator: separator, TrainingSeparator: "tab"}, cells(joined))
}

func TestDatesComeBackFromAnyUsualLayout(t *testing.T) {
	layouts := []string{
		time.RFC3339Nano, time.RFC1123, time.RFC1123Z, time.RFC822Z, time.RFC850, time.ANSIC, time.UnixDate, time.RubyDate,
		"20060102T150405", "20060102T150405Z0700", "20060102_150405", "2006-01-02 15:04:05.000 -0700 MST", "2006/1/2 3:04:05 pm",
		"Monday, January 2, 2006 at 3:04 PM", "Jan. 2, 2006", "2 January 06", "02Jan2006:15:04:05", "02/Jan/2006:15:04:05 -0700",
		"02-Jan-06 03.04.05 PM", "Mon Jan 02 2006 15:04:05 GMT-0700 (MST)", "2006年1月2日", "2006-01", "2006/01", "01/2006",
		"Jan-2006", "January 2006", "Jan-06", "2006M01",
	}
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom(layouts).Draw(t, "layout")
		zone := rapid.SampledFrom([]*time.Location{time.UTC, time.FixedZone("IST", 19800)}).Draw(t, "zone")
		if !strings.Contains(layout, "07") {
			zone = time.UTC
		}
		text := time.Unix(rapid.Int64Range(1e5, 3e9).Draw(t, "second"), 0).In(zone).Format(layout)
		want, _ := time.Parse(layout, text)
		wantValues(t, build(t, Rules{}, []string{text}), Date, float64(want.Unix()))
	})
}

func TestPartsOfTheCalendar(t *testing.T) {
	for joined, want := range map[string]string{
		"2021-Q2": "2021-04-01", "Q4 2021": "2021-10-01", "2020-W53": "2020-12-28", "2021-W01-3": "2021-01-06", "4th of July 2021": "2021-07-04",
		"02:57 AM": "1970-01-01 02:57:00", "12:05am": "1970-01-01 00:05:00", "3 PM": "1970-01-01 15:00:00", "2020-01-31 24:00": "2020-02-01",
		"Tue 03/04/20|25/12/20": "2020-04-03", "01-02-2020|1/13/20": "2020-01-02", "03.04.20": "2020-04-03", "25/03/69": "1969-03-25",
		"20-03-01|21-03-29|22-05-15": "2020-03-01", "01-03-20|29-03-21|15-05-22": "2020-03-01", "1 Mar 2020 10:00 PST": "2020-03-01 18:00:00",
		"2020-03-25T14": "2020-03-25 14:00:00", "2020-03-25_14-30-15": "2020-03-25 14:30:15", "25. 3. 2020": "2020-03-25",
		"2020-07-01 10:00 BST": "2020-07-01 09:00:00", "2020-01-06/2020-01-12": "2020-01-06",
	} {
		c := build(t, Rules{}, cells(joined)).Columns[0]
		if c.Kind != Date || c.Fault != nil || ISO(time.Unix(int64(c.Numbers([]int32{0})[0]), 0)) != want {
			t.Errorf("%s is a %s with fault %v, want %s", joined, c.Kind, c.Fault, want)
		}
	}
	wantFault(t, build(t, Rules{}, cells("20-03-25|21-04-24")), "ambiguous", "%y-%m-%d")
	wantFault(t, build(t, Rules{}, cells("03/04/20|05/06/21")), "ambiguous", "%m/%d/%y")
}

func TestLookAlikesStayCategories(t *testing.T) {
	for _, joined := range []string{
		"2009-10|2010-11|2011-12|2012-13", "09:00-12:00|13:00-17:00", "1.2.10|1.3.11", "4711-03|4712-05", "Apr 23|May 12", "2D|3D|3D", "4K|8K|4K",
		"5k|10k|800m", "Mon|Tue", "10.10.00|10.11.00|11.05.00|11.30.00|12.45.00|09.02.00", "3 months|1 year|2 weeks",
		"2020-01-06/2020-03-01|2020-02-06/2020-04-01",
	} {
		if c := build(t, Rules{}, cells(joined)).Columns[0]; c.Kind != Category {
			t.Errorf("%s is a %s", joined, c.Kind)
		}
	}
}

func TestDurationsAreSeconds(t *testing.T) {
	for joined, want := range map[string][]float64{
		"2h 50m|19h|45m|0|2h05":                                      {10200, 68400, 2700, 0, 7500},
		"36:18:00|1:00:30.5|-0:30:00":                                {130680, 3630.5, -1800},
		"1 days 02:00:00|-1 days +23:00:00|NaT":                      {93600, -3600, math.NaN()},
		"1 day, 2:00:00|0:00:05|2 weeks and 1 day|-1 days -01:00:00": {93600, 5, 1296000, -90000},
		"PT2H50M|P1DT0.5S|-PT1M":                                     {10200, 86400.5, -60},
		"P-1DT23H34M9S|P0DT0H25M59S":                                 {-1551, 1559},
		"-25m -51s|1d 8h 36s|+01:00:00":                              {-1551, 115236, 3600},
		"1.02:00:00|03:00:00.5|-1.02:00:00":                          {93600, 10800.5, -93600},
		"5:30|0:45|1:02:03":                                          {330, 45, 3723},
		"36:18|2:05":                                                 {130680, 7500},
		"59:30|1:02:03|3:45.5":                                       {3570, 3723, 225.5},
		"90 s|2 min|500ms":                                           {90, 120, 0.5},
	} {
		wantValues(t, build(t, Rules{}, cells(joined)), Number, want...)
	}
	wantFault(t, build(t, Rules{}, cells("2h 50m|1h|3h 5m|20m|45")), `"45" where a duration is expected`)
	wantValues(t, later(t, build(t, Rules{}, cells("59:30|1:02:03")), ",", "2:30|90|1h"), Number, 150, 90, 3600)
	wantValues(t, build(t, Rules{Targets: []string{"a"}}, cells("3:45:00|2:10:30")), Number, 13500, 7830)
	wantValues(t, later(t, build(t, Rules{}, cells("3:45:00|2:10:30")), ",", "4:00:00|36:00:00"), Date, 14400, 129600)
	minutes := build(t, Rules{}, generate(30, func(i int) string { return fmt.Sprint(i, " min") }))
	wantValues(t, later(t, minutes, ",", "7 min|8|1h 30m"), Number, 7, 8, 90)
}

func TestLettersForThousandsAndMillions(t *testing.T) {
	plain := generate(20, func(i int) string { return fmt.Sprint(100 + i) })
	wantValues(t, build(t, Rules{}, append(cells("1.2K|950|3.5M|2 bn|0.1k"), plain...)), Number, 1200, 950, 3.5e6, 2e9, 100)
	wantValues(t, build(t, Rules{}, cells("€110.5M|€565K|€0|-€1.5m")), Number, 110.5e6, 565e3, 0, -1.5e6)
	for _, unit := range []string{" K", "m"} {
		wantValues(t, build(t, Rules{}, generate(20, func(i int) string { return fmt.Sprint(300+i, unit) })), Number, 300, 301)
	}
	wantFault(t, build(t, Rules{}, append(plain, "221B")), `"221B"`)
}

func TestCommasAmongWholeNumbers(t *testing.T) {
	wantValues(t, build(t, Rules{Separator: ","}, cells("2,445|980")), Number, 2445, 980)
	wantValues(t, build(t, Rules{}, cells("$45,000|$52,500")), Number, 45000, 52500)
	wantFault(t, build(t, Rules{Separator: ","}, cells("2,445|1,980")), "ambiguous")
	wantFault(t, build(t, Rules{Separator: "tab"}, cells("2,445|980")), "ambiguous")
}

func TestOneMessageCoversAllStrays(t *testing.T) {
	prices := generate(300, func(i int) string {
		return []string{fmt.Sprint("see note ", i), fmt.Sprint(i, ".5"), fmt.Sprint(i)}[i%3]
	})
	ratings := generate(300, func(i int) string { return []string{"1", "2", "#DIV/0!", "-Inf", "Err:502"}[i%5] })
	wantFault(t, build(t, Rules{}, prices, ratings), "f:2:", `100 unreadable cells, such as "see note 0", "see note 3"`, "numeric: [a, b]")
	wantValues(t, build(t, Rules{Numeric: []string{"A"}}, prices), Number, math.NaN(), 1.5, 2)
	wantValues(t, build(t, Rules{Numeric: []string{"a"}}, cells("2020-01-02|soon|2020-01-01")), Date, 1577923200, math.NaN())
}

func TestNumbersAmongCodesAreCodes(t *testing.T) {
	for form, want := range map[string]Kind{"C%d": Category, "%dA": Category, "%d-2": Category, "%d - 999999": Number, "about %d": Number, ">%d": Number} {
		texts := generate(200, func(i int) string {
			if i%20 == 0 {
				return fmt.Sprintf(form, 536000+7*i)
			}
			return fmt.Sprint(536000 + 7*i)
		})
		if got := build(t, Rules{}, texts).Columns[0].Kind; got != want {
			t.Errorf("numbers among %s are a %s", form, got)
		}
	}
}

func TestLaterFileRecallsTheDecimalMark(t *testing.T) {
	commas := build(t, Rules{}, cells("1,5|2.000"))
	wantValues(t, later(t, commas, "tab", "5.000"), Number, 5000)
	wantValues(t, later(t, commas, ",", "5.000|2.5"), Number, 5, 2.5)
	wantFault(t, later(t, commas, ",", "5.000"), "ambiguous")
	wantValues(t, later(t, build(t, Rules{Separator: ","}, cells("2,445|980")), ",", "2,445"), Number, 2445)

	// Another column speaks for the file only if its own mark has changed.
	mixed := build(t, Rules{}, cells("1,5|2.000"), cells("0.5|1.5"))
	fields := []Field{mixed.Columns[0].Later(), mixed.Columns[1].Later()}
	wantValues(t, build(t, Rules{Fields: fields}, cells("5.000"), cells("0.5")), Number, 5000)
	fields[1].Decimal = ","
	wantValues(t, build(t, Rules{Fields: fields}, cells("5.000"), cells("0.5")), Number, 5)
}

func TestOneFileNeverHasTwoDecimalMarks(t *testing.T) {
	builder := NewBuilder([]string{"a"}, Rules{Fields: []Field{{Kind: Number}}})
	wantValues(t, builder.Build(build(t, Rules{}, cells("1.125")).chunks), Number, 1.125)
	block := NewBlock("f", []bool{false}, 0)
	block.Add([]byte("2,5"))
	block.EndRow(9)
	chunk, _ := block.Flush()
	wantFault(t, builder.Build([]*Chunk{chunk}), "f:9:", `the rows above were read with "."`)
}

func TestSignsThatALaterFileLostOrGained(t *testing.T) {
	perCents, amounts := build(t, Rules{}, cells("5%|25%")), build(t, Rules{}, cells("5|25"))
	wantValues(t, later(t, perCents, ",", "14.5%|0.145"), Number, 0.145, 0.145)
	wantFault(t, later(t, perCents, ",", "0.145|14.5"), "f:3:", "is in per cent")
	wantFault(t, later(t, amounts, ",", "14.5%"), "no per cent sign")
	wantValues(t, later(t, build(t, Rules{}, cells("0.05|0.25")), ",", "14.5%"), Number, 0.145)
	wantFault(t, build(t, Rules{}, cells("5%|25%|14.5")), "is in per cent")
	wantFault(t, later(t, build(t, Rules{}, cells("$5|$25")), ",", "€7"), "a number in $")
	wantValues(t, later(t, build(t, Rules{}, cells("0|1")), ",", "TRUE|no|t"), Number, 1, 0, 1)
	wantFault(t, later(t, amounts, ",", "TRUE"), `"TRUE"`)
}

func TestLaterFileRecallsTheOrderOfDates(t *testing.T) {
	const april3 = 1585872000
	dayFirst := build(t, Rules{Numeric: []string{"a"}}, cells("25/03/2020"))
	wantValues(t, later(t, dayFirst, ",", "03/04/2020|2020-04-03|Apr 3, 2020"), Date, april3, april3, april3)
	wantValues(t, later(t, dayFirst, ",", "03.04.2020"), Date, april3)
	wantFault(t, later(t, dayFirst, ",", "12/25/2020|12/26/2020|04/03/2020"), `date_format: "%m/%d/%Y"`)
	wantFault(t, later(t, build(t, Rules{}, cells("2020-03-25")), ",", "2020-03-25|03/04/2020"), "ambiguous")
}

func buildStored(rules Rules, kinds []Type, joined string) *Table {
	block := NewStoredBlock("f", []bool{false}, 64)
	for i, text := range cells(joined) {
		block.AddStored(kinds[i], []byte(text))
		block.EndRow(i + 1)
	}
	chunk, _ := block.Flush()
	return NewBuilder([]string{"a"}, rules).Build([]*Chunk{chunk})
}

func TestStoredCellsAreNotGuessedAgain(t *testing.T) {
	wantValues(t, buildStored(Rules{Decimal: ","}, []Type{StoredNumber, StoredNumber, Text}, "1.125|1234.56789012|1.125"), Number, 1.125, 1234.56789012, 1125)
	wantValues(t, buildStored(Rules{DateFormat: "%Y-%d-%m"}, []Type{StoredDate}, "1970-01-02"), Date, 86400)
	wantValues(t, buildStored(Rules{}, []Type{StoredDate, StoredDuration}, "06:00:00|90000"), Number, 21600, 90000)
	words := buildStored(Rules{Missing: []string{"gone"}}, []Type{Text, Text, Text, Text}, "NA|EU||gone")
	if got := words.Columns[0].Texts(words.AllRows()); !slices.Equal(got, cells("NA|EU||")) {
		t.Errorf("stored texts are %q", got)
	}
	if got := later(t, words, ",", "NA|NULL").Columns[0].Texts(Range(0, 2)); !slices.Equal(got, cells("NA|")) {
		t.Errorf("a later text file has %q", got)
	}
}

func TestBareNumbersForDurationsMustFitAsSeconds(t *testing.T) {
	flights := build(t, Rules{}, cells("2h 50m|9h"))
	wantValues(t, later(t, flights, ",", "10200|90|45m"), Number, 10200, 90, 2700)
	for _, other := range []string{"170|540", "0.118", "10200000", "2h|170"} {
		wantFault(t, later(t, flights, ",", other), "with no unit")
	}
	fields := []Field{flights.Columns[0].Later()}
	wantValues(t, build(t, Rules{Fields: fields, InSeconds: true}, cells("170")), Number, 170)

	storedAfter := func(training string) *Table {
		fields := []Field{build(t, Rules{}, cells(training)).Columns[0].Later()}
		return buildStored(Rules{Fields: fields}, []Type{StoredDuration}, "10200")
	}
	wantValues(t, storedAfter("600|32400"), Number, 10200)
	wantValues(t, storedAfter("2h|300h 5m"), Number, 10200)
	wantFault(t, storedAfter("0.118|0.375"), "bare numbers up to 0.375")
}

func TestTimesOfDayMayLeaveOutTheirSeconds(t *testing.T) {
	wantValues(t, build(t, Rules{}, cells("05:30|01:02:03")), Date, 19800, 3723)
	wantValues(t, build(t, Rules{}, cells("5:30|9:02:03")), Date, 19800, 32523)
}

func TestShortYearsThatRunThroughSixtyNine(t *testing.T) {
	day := func(year int) float64 { return float64(time.Date(year, 3, 25, 0, 0, 0, 0, time.UTC).Unix()) }
	for _, form := range []string{"03/25/%02d", "25-Mar-%02d"} {
		births := build(t, Rules{}, generate(60, func(i int) string { return fmt.Sprintf(form, (45+i)%100) }))
		wantValues(t, births, Date, day(1945), day(1946))
		if format := births.Columns[0].DateFormat; !IsDateFormat(format) || !strings.HasSuffix(format, "from 1925") {
			t.Errorf("the format is %q", format)
		}
		wantValues(t, later(t, births, ",", fmt.Sprintf(form+"|"+form+"|Mar 25, 2050|2060-03-25", 30, 10)), Date, day(1930), day(2010), day(2050), day(2060))
	}
	maturities := build(t, Rules{}, cells("03/25/55|03/25/95|03/25/10|03/25/30"))
	wantValues(t, maturities, Date, day(2055), day(1995))
	wantValues(t, later(t, maturities, ",", "03/25/68|03/25/69|03/25/10"), Date, day(2068), day(1969))
	wantValues(t, build(t, Rules{DateFormat: "%d/%m/%y from 1900"}, cells("25/03/05")), Date, day(1905))
}

func TestDatesInTwoOrdersAreRefused(t *testing.T) {
	mixed := func(every int) []string {
		return generate(112, func(i int) string {
			if i%every == every-1 {
				return fmt.Sprintf("03/%02d/2020", 1+i%28)
			}
			return fmt.Sprintf("%02d/05/2020", 1+i%28)
		})
	}
	wantFault(t, build(t, Rules{Numeric: []string{"a"}}, mixed(3)), "two orders", `"03/15/2020"`)
	wantValues(t, build(t, Rules{Numeric: []string{"a"}}, mixed(50)), Date, 1588291200)

	// A spreadsheet that expects the month first has opened dates with the day first.
	kinds := append(slices.Repeat([]Type{Text}, 5), StoredDate, StoredDate)
	const written = "13/03/2020|14/03/2020|25/03/2020|13/04/2020|30/04/2020|"
	wantFault(t, buildStored(Rules{}, kinds, written+"2020-05-03|2020-07-04"), "swaps day and month")
	wantValues(t, buildStored(Rules{}, kinds, written+"2020-05-03|2020-07-14"), Date, 1584057600)
}

func TestUnitsAndCurrenciesAsTheyAreWritten(t *testing.T) {
	for _, unit := range []string{"day", "year"} {
		counts := build(t, Rules{}, append(cells("1 "+unit), generate(20, func(i int) string { return fmt.Sprint(2+i, " ", unit, "s") })...))
		wantValues(t, counts, Number, 1, 2)
		wantValues(t, later(t, counts, ",", "1 "+unit), Number, 1)
	}
	for _, currency := range []string{"R$", "US$ ", "USD ", "Rs. "} {
		wantValues(t, build(t, Rules{}, generate(20, func(i int) string { return fmt.Sprint(currency, 1+i, ",200.50") })), Number, 1200.5, 2200.5)
	}
	wantValues(t, build(t, Rules{}, cells("$ -|$ (3.50)|$ 5.00")), Number, 0, -3.5, 5)
}

func TestAdviceWhenPredictingCanBeFollowed(t *testing.T) {
	wantFault(t, build(t, Rules{Fields: []Field{{Kind: Number}}, Predicting: true}, cells("ask")), "Correct such cells, or to count")
}

func TestStraysAtTheTopDoNotHideTheKind(t *testing.T) {
	remarks := generate(12, func(i int) string { return fmt.Sprint("see note ", i) })
	for form, want := range map[string]Kind{"2%03d-03-25": Date, "25/03/2%03d": Date, "%dh 5m": Number} {
		texts := slices.Concat(remarks, generate(100, func(i int) string { return fmt.Sprintf(form, i) }))
		if c := build(t, Rules{}, texts).Columns[0]; c.Kind != want || c.Strays.Count != len(remarks) {
			t.Errorf("%s is a %s with %d strays", form, c.Kind, c.Strays.Count)
		}
	}
}

func TestDatesThatEachFitOneOrderAreNotCalledAmbiguous(t *testing.T) {
	wantFault(t, build(t, Rules{Fields: []Field{{Kind: Date}}}, cells("25/04/2021|04/25/2021")), "where a date")
}
