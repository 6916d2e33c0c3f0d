; Installs, upgrades and removes Dealer Assist. __main__.py defines the names in capitals.
; Nothing here removes a folder with its contents: someone may keep records in it.

Target amd64-unicode
SetCompressor ${COMPRESSOR}
OutFile "${INSTALLER}"
Name "Dealer Assist"
BrandingText "Dealer Assist ${VERSION}"
RequestExecutionLevel admin
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\DealerAssist"
!define LISTED "installed-files.txt"
!define MENU_LINK "$SMPROGRAMS\Dealer Assist.lnk"
!define LOG_ON_LINK "$SMSTARTUP\Dealer Assist.lnk"
; NSIS itself exits with 1 when cancelled, and with 2 when it fails.
!define EXIT_FAILED 2
!define EXIT_RUNNING 3

InstallDir "$PROGRAMFILES64\Dealer Assist"
InstallDirRegKey HKLM "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Dealer Assist"
VIAddVersionKey /LANG=0 FileDescription "Dealer Assist"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!define MUI_ICON "${FILES}/dealer-assist.ico"
!define MUI_UNICON "${FILES}/dealer-assist.ico"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "Dealer Assist"
!define MUI_LANGDLL_INFO "Language / Язык"
!define MUI_LANGDLL_ALWAYSSHOW
!define MUI_LANGDLL_REGISTRY_ROOT HKLM
!define MUI_LANGDLL_REGISTRY_KEY "${ENTRY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME InstallerLanguage
!define MUI_COMPONENTSPAGE_NODESC

!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
; There is no "Run it now": that would make the records under the administrator's account.
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Removing)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian
!insertmacro MUI_RESERVEFILE_LANGDLL
!include words.nsh

Var Previous

; The uninstaller needs its own copy of each function.
!macro Functions un
  ; Takes a folder in $0. Windows lets nobody write to a library that a process has loaded.
  Function ${un}RefuseIfRunning
    ${DoWhile} ${FileExists} "$0\python\python3.dll"
      ClearErrors
      FindFirst $1 $2 "$0\python\python3??.dll"
      ${DoUntil} $2 == ""
        FileOpen $3 "$0\python\$2" a
        ${IfThen} $3 == "" ${|} ${Break} ${|}
        FileClose $3
        FindNext $1 $2
      ${Loop}
      FindClose $1
      ${IfThen} $2 == "" ${|} Return ${|}
      ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
        SetErrorLevel ${EXIT_RUNNING}
        Quit
      ${EndIf}
    ${Loop}
  FunctionEnd

  ; Takes a folder in $0, and "add" or "remove" in $1. Leaves the exit status in $1.
  Function ${un}ChangePath
    ClearErrors
    ExecWait '"$0\python\pythonw.exe" "$0\search_path.py" $1' $1
    ${IfThen} ${Errors} ${|} StrCpy $1 1 ${|}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  FunctionEnd

  ; Takes a folder in $0, and removes what its list says was installed there.
  Function ${un}RemoveFiles
    ${IfNot} ${FileExists} "$0\${LISTED}"
      Return
    ${EndIf}
    StrCpy $1 remove
    Call ${un}ChangePath
    DetailPrint "$(RemovingFiles)"
    SetDetailsPrint none
    FileOpen $1 "$0\${LISTED}" r
    ${Do}
      FileReadUTF16LE $1 $2
      ${IfThen} $2 == "" ${|} ${Break} ${|}
      StrCpy $2 $2 -2
      StrCpy $3 $2 1 -1
      ${If} $3 == "\"
        RMDir "$0\$2"
      ${Else}
        Delete "$0\$2"
      ${EndIf}
    ${Loop}
    FileClose $1
    Delete "$0\${LISTED}"
    Delete "$0\Uninstall.exe"
    RMDir "$0"
    SetDetailsPrint both
  FunctionEnd
!macroend
!insertmacro Functions ""
!insertmacro Functions "un."

!macro Link path arguments
  CreateShortcut /NoWorkingDir "${path}" "$INSTDIR\python\pythonw.exe" "${arguments}" \
    "$INSTDIR\dealer-assist.ico"
!macroend

Section "Dealer Assist"
  SectionIn RO
  StrCpy $0 $INSTDIR
  Call RefuseIfRunning
  ${If} $Previous != ""
    StrCpy $0 $Previous
    Call RefuseIfRunning
    Call RemoveFiles
  ${EndIf}
  StrCpy $0 $INSTDIR
  Call RemoveFiles

  ; These come first, so that an installation that is cut short can still be removed.
  SetOutPath $INSTDIR
  File "${LIST}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  WriteRegStr HKLM "${ENTRY}" DisplayName "Dealer Assist"
  WriteRegStr HKLM "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${ENTRY}" DisplayIcon "$INSTDIR\dealer-assist.ico"
  WriteRegStr HKLM "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKLM "${ENTRY}" InstallerLanguage $LANGUAGE
  WriteRegStr HKLM "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKLM "${ENTRY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKLM "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKLM "${ENTRY}" NoModify 1
  WriteRegDWORD HKLM "${ENTRY}" NoRepair 1

  File /r "${FILES}/*"
  !insertmacro Link "${MENU_LINK}" "-m dealer_assist"
  Delete "${LOG_ON_LINK}"
SectionEnd

Section /o "$(LogOn)" LOG_ON
  CreateDirectory $SMSTARTUP
  !insertmacro Link "${LOG_ON_LINK}" "-m dealer_assist table"
SectionEnd

Section -Command
  StrCpy $0 $INSTDIR
  StrCpy $1 add
  Call ChangePath
  ${If} $1 != 0
    MessageBox MB_ICONSTOP "$(CannotRun)" /SD IDOK
    SetErrorLevel ${EXIT_FAILED}
    Abort
  ${EndIf}
SectionEnd

Section Uninstall
  StrCpy $0 $INSTDIR
  Call un.RefuseIfRunning
  Call un.RemoveFiles
  Delete "${MENU_LINK}"
  Delete "${LOG_ON_LINK}"
  DeleteRegKey HKLM "${ENTRY}"
SectionEnd

Function .onInit
  SetShellVarContext all
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
  ReadRegStr $Previous HKLM "${ENTRY}" InstallLocation
  ${GetParameters} $0
  ${GetOptions} $0 "/LOGON=" $1
  ${If} $1 == "yes"
    !insertmacro SelectSection ${LOG_ON}
  ${ElseIf} $1 == ""
    ${If} ${FileExists} "${LOG_ON_LINK}"
      !insertmacro SelectSection ${LOG_ON}
    ${EndIf}
  ${ElseIf} $1 != "no"
    MessageBox MB_ICONSTOP "$(BadLogOn)" /SD IDOK
    Abort
  ${EndIf}
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  SetShellVarContext all
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd
